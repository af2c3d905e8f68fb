// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A slice whose size is a constant operand is rebuilt with a type that does
// not fit.

module attributes {transform.with_named_sequence} {
  func.func @g0(%arg0: tensor<1x1xi32>, %arg1: tensor<?x?xi32>) -> tensor<1x1xi32> {
    %c1 = arith.constant 1 : index
    %extracted_slice = tensor.extract_slice %arg1[0, 0] [%c1, 1] [%c1, %c1] : tensor<?x?xi32> to tensor<?x1xi32>
    %inserted_slice = tensor.insert_slice %extracted_slice into %arg0[0, 0] [%c1, 1] [%c1, %c1] : tensor<?x1xi32> into tensor<1x1xi32>
    return %inserted_slice : tensor<1x1xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.tensor.drop_redundant_insert_slice_rank_expansion
    } : !transform.any_op
    transform.yield 
  }
}
