// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// Constant operands as sizes give a static slice under an expand_shape that
// stays dynamic.

module attributes {transform.with_named_sequence} {
  func.func @f() -> tensor<?x1x?xi32> {
    %cst = arith.constant dense<[[6, -2147483647]]> : tensor<1x2xi32>
    %expanded = tensor.expand_shape %cst [[0, 1], [2]] output_shape [1, 1, 2] : tensor<1x2xi32> into tensor<1x1x2xi32>
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %extracted_slice = tensor.extract_slice %expanded[0, 0, 0] [%c0, 1, %c0] [%c1, 1, 1] : tensor<1x1x2xi32> to tensor<?x1x?xi32>
    return %extracted_slice : tensor<?x1x?xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.tensor.bubble_up_extract_slice
    } : !transform.any_op
    transform.yield 
  }
}
