// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// ASSAY: allow-reassociation
// ENTRY: f
// ARGUMENT: dense<[[-2]]> : tensor<1x1xi8>
// ARGUMENT: dense<[[-4]]> : tensor<1x1xi32>
// EXPECT: miscompile with mlir-opt 22.1.8
//
// With create_named_contraction, an unsigned matmul becomes a vector.contract,
// which extends by sign.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<1x1xi8>, %arg1: tensor<1x1xi32>) -> tensor<1x1xi32> {
    %0 = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>, root} ins(%arg0, %arg0 : tensor<1x1xi8>, tensor<1x1xi8>) outs(%arg1 : tensor<1x1xi32>) -> tensor<1x1xi32>
    return %0 : tensor<1x1xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {root} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [5, 5, 2] {create_named_contraction} : !transform.any_op
    transform.yield 
  }
}
