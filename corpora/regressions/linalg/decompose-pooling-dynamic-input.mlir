// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A dynamic dimension of the input is dropped as if its size were one.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<1x1xi32>, %arg1: tensor<1x1x?x1xi32>, %arg2: tensor<1x1x1x?xi32>) {
    %0 = linalg.pooling_nchw_sum {root} ins(%arg1, %arg0 : tensor<1x1x?x1xi32>, tensor<1x1xi32>) outs(%arg2 : tensor<1x1x1x?xi32>) -> tensor<1x1x1x?xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {root} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.decompose %0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}
