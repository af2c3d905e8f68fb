// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A pad whose value varies becomes a generic on a buffer that still has a
// result.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<?xi32>) {
    %padded = tensor.pad %arg0 low[1] high[0] {
    ^bb0(%arg1: index):
      %0 = arith.index_cast %arg1 : index to i32
      tensor.yield %0 : i32
    } {root} : tensor<?xi32> to tensor<?xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {root} in %arg0 : (!transform.any_op) -> !transform.any_op
    %allocated_buffer, %new_ops = transform.structured.bufferize_to_allocation %0 : !transform.any_op
    transform.yield 
  }
}
