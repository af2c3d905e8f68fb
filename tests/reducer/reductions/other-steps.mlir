// A tiling does not take the place of a step that does not rest on one. So a
// fault of padding is not mistaken for that of tiling the same op.

// RUN: env FAULT_IN='interpreter.*structured.(pad|tile)' FAULT=s/arith.subi/arith.addi/ %exits 1 mlir-assay check %s \
// RUN:   -p transform-interpreter --smt off --opt %faulty_opt --known %S/../Inputs/wrong-tiling.mlir | FileCheck %s
// CHECK: miscompile
// CHECK-NOT: known as

module attributes {transform.with_named_sequence} {
  func.func @f(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
    %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
        ins(%a : tensor<2xi32>) outs(%b : tensor<2xi32>) attrs = {root} {
    ^bb0(%in: i32, %out: i32):
      %difference = arith.subi %in, %out : i32
      linalg.yield %difference : i32
    } -> tensor<2xi32>
    return %r : tensor<2xi32>
  }
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match attributes {root} in %module : (!transform.any_op) -> !transform.any_op
    %padded:3 = transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [0]}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
