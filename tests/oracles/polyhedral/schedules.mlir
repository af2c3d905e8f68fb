// Schedules of a matmul are proved for all sizes, and at sizes that nothing
// could interpret.

// RUN: split-file %s %t && cd %t
// RUN: sed 's/?x?/3001x3001/' dynamic.mlir > large.mlir
// DEFINE: %{check} = mlir-assay check dynamic.mlir large.mlir --native off --schedule
// RUN: %{check} two-levels.mlir | FileCheck %s
// RUN: %{check} threads.mlir | FileCheck %s
// RUN: %{check} peel.mlir | FileCheck %s
// RUN: %{check} pad.mlir | FileCheck %s
// RUN: %{check} reduction.mlir | FileCheck %s
// CHECK: total: 2 proved

// RUN: mlir-assay check dynamic.mlir large.mlir --native off \
// RUN:   -p 'one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map},convert-linalg-to-loops' \
// RUN:   --distinct-arguments | FileCheck %s

//--- dynamic.mlir
!t = tensor<?x?xi32>
func.func @f(%a: !t, %b: !t, %c: !t) -> !t {
  %r = linalg.matmul ins(%a, %b : !t, !t) outs(%c : !t) -> !t
  return %r : !t
}

//--- two-levels.mlir
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %a, %as:3 = transform.structured.tile_using_for %op tile_sizes [32, 64, 16] interchange = [2, 0, 1]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    %b, %bs:2 = transform.structured.tile_using_for %a tile_sizes [5, 8, 0] 
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

//--- threads.mlir
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %a, %loop = transform.structured.tile_using_forall %op tile_sizes [16, 24]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

//--- peel.mlir
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %a, %as:1 = transform.structured.tile_using_for %op tile_sizes [0, 0, 12] 
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %for = transform.cast %as : !transform.any_op to !transform.op<"scf.for">
    %main, %rest = transform.loop.peel %for : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

//--- pad.mlir
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %a, %as:3 = transform.structured.tile_using_for %op tile_sizes [8, 8, 8] 
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    %padded, %pad, %copy = transform.structured.pad %a
        {padding_values = [0 : i32, 0 : i32, 0 : i32], padding_dimensions = [0, 1, 2]}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

//--- reduction.mlir
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %fill, %part, %merge, %loop = transform.structured.tile_reduction_using_for %op
        by tile_sizes = [0, 0, 16] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
