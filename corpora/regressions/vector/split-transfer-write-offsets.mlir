// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// ENTRY: f
// ARGUMENT: dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
// ARGUMENT: dense<[[11, 12], [13, 14]]> : vector<2x2xi32>
// EXPECT: miscompile with mlir-opt 22.1.8
//
// The partial copy of a split write applies the offsets to the temporary, not
// the destination.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: memref<2x2xi32>, %arg1: vector<2x2xi32>) {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    vector.transfer_write %arg1, %arg0[%c0, %c1] {in_bounds = [true, false]} : vector<2x2xi32>, memref<2x2xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.split_transfer_full_partial
    } : !transform.any_op
    transform.yield 
  }
}
