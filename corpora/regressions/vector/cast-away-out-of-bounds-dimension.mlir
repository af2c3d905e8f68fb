// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// ENTRY: f
// ARGUMENT: dense<[[[11]]]> : tensor<1x1x1xi32>
// ARGUMENT: 11 : index
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A leading unit dimension of a read is dropped although it may be out of
// bounds.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<1x1x1xi32>, %arg1: index) -> vector<1x1x1xi32> {
    %c0 = arith.constant 0 : index
    %c0_i32 = arith.constant 0 : i32
    %0 = vector.transfer_read %arg0[%arg1, %c0, %c0], %c0_i32 {in_bounds = [false, true, false]} : tensor<1x1x1xi32>, vector<1x1x1xi32>
    return %0 : vector<1x1x1xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.cast_away_vector_leading_one_dim
    } : !transform.any_op
    transform.yield 
  }
}
