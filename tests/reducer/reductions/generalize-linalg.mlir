// RUN: mlir-assay reduce %s -o - --only generalize-linalg \
// RUN:   --test %S/../Inputs/holds | FileCheck %s

// CHECK: linalg.generic
// CHECK: match ops{["linalg.generic"]}
func.func @f(%a: tensor<2x3xi8>) -> tensor<2x3xi8> {
  %r = linalg.copy ins(%a : tensor<2x3xi8>) outs(%a : tensor<2x3xi8>) -> tensor<2x3xi8>
  return %r : tensor<2x3xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.copy"]} in %root : (!transform.any_op) -> !transform.any_op
    %t:3 = transform.structured.tile_using_for %op tile_sizes [4, 8]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
