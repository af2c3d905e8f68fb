// RUN: mlir-assay reduce %s -o - --only simplify-schedule \
// RUN:   --test %S/../Inputs/holds --test-arg 'tile_sizes .*, [2-9]' | FileCheck %s

// CHECK: tile_sizes [0, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %t:3 = transform.structured.tile_using_for %op tile_sizes [4, 8]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
