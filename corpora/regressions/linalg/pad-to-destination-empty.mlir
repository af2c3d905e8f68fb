// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// The pad of an empty tensor becomes an insert_slice that the verifier calls
// out of bounds.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<0xi32>, %arg1: i32) {
    %padded = tensor.pad %arg0 low[0] high[0] {
    ^bb0(%arg2: index):
      tensor.yield %arg1 : i32
    } {subject} : tensor<0xi32> to tensor<0xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {subject} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.rewrite_in_destination_passing_style %0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}
