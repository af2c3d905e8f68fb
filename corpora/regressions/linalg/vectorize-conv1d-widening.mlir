// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// ASSAY: allow-reassociation
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A widening conv_1d becomes an outer product whose operands are not extended.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<1xi8>, %arg1: tensor<1xi32>) -> tensor<1xi32> {
    %0 = linalg.conv_1d ins(%arg0, %arg0 : tensor<1xi8>, tensor<1xi8>) outs(%arg1 : tensor<1xi32>) -> tensor<1xi32>
    return %0 : tensor<1xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.vectorize_children_and_apply_patterns %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}
