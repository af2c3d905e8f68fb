// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// ASSAY: allow-reassociation
// ENTRY: f
// ARGUMENT: dense<[1, 2]> : tensor<2xi32>
// ARGUMENT: dense<[11, 12, 13]> : tensor<3xi32>
// EXPECT: miscompile with mlir-opt 22.1.8
//
// An insert_slice becomes a contiguous write, whatever its strides.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<2xi32>, %arg1: tensor<3xi32>) -> tensor<3xi32> {
    %inserted_slice = tensor.insert_slice %arg0 into %arg1[0] [2] [2] : tensor<2xi32> into tensor<3xi32>
    return %inserted_slice : tensor<3xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.vectorize_children_and_apply_patterns %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}
