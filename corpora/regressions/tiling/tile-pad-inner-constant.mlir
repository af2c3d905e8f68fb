// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: crash with mlir-opt 22.1.8
//
// Tiling a pad whose value is a constant inside its region leaves a null
// operand.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<2xi32>) -> tensor<4xi32> {
    %padded = tensor.pad %arg0 low[1] high[1] {
    ^bb0(%arg1: index):
      %c7_i32 = arith.constant 7 : i32
      tensor.yield %c7_i32 : i32
    } {root} : tensor<2xi32> to tensor<4xi32>
    return %padded : tensor<4xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {root} in %arg0 : (!transform.any_op) -> !transform.any_op
    %tiled, %loop = transform.structured.tile_using_for %0 tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
