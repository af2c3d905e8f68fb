// The body of a named op is not printed. Cutting its ops would add arguments to
// the function for ever, and never change the op.

// RUN: %exits 1 mlir-assay reduce %s -p transform-interpreter -o - | FileCheck %s
// CHECK-NOT: %arg9
// CHECK: split_reduction
// CHECK-NOT: %arg9
module attributes {transform.with_named_sequence} {
  func.func @f(%in: tensor<6xi32>, %window: tensor<4xi32>, %init: tensor<3xi32>) -> tensor<3xi32> {
    %r = linalg.conv_1d {root} ins(%in, %window : tensor<6xi32>, tensor<4xi32>) outs(%init : tensor<3xi32>) -> tensor<3xi32>
    return %r : tensor<3xi32>
  }
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match attributes {root} in %module : (!transform.any_op) -> !transform.any_op
    %split:4 = transform.structured.split_reduction %op {split_factor = 2}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
