// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A rank-reducing insert_slice becomes a copy between different ranks.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<1x1xi32>, %arg1: tensor<1xi32>) {
    %inserted_slice = tensor.insert_slice %arg1 into %arg0[0, 0] [1, 1] [1, 1] {subject} : tensor<1xi32> into tensor<1x1xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {subject} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.insert_slice_to_copy %0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}
