// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A mask of unit dimensions alone becomes a 0-d create_mask without its
// operand.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: memref<1xi32>) -> vector<1xi32> {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %0 = vector.create_mask %c1 : vector<1xi1>
    %c0_i32 = arith.constant 0 : i32
    %1 = vector.transfer_read %arg0[%c0], %c0_i32, %0 {in_bounds = [true]} : memref<1xi32>, vector<1xi32>
    return %1 : vector<1xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.rank_reducing_subview_patterns
    } : !transform.any_op
    transform.yield 
  }
}
