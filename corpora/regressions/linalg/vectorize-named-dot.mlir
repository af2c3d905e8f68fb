// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// ASSAY: allow-reassociation
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// With create_named_contraction, a dot becomes a vector.contract whose
// accumulator is a 0-d vector.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<1xi32>, %arg1: tensor<i32>) {
    %0 = linalg.dot {root} ins(%arg0, %arg0 : tensor<1xi32>, tensor<1xi32>) outs(%arg1 : tensor<i32>) -> tensor<i32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {root} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [2] {create_named_contraction} : !transform.any_op
    transform.yield 
  }
}
