// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: crash with mlir-opt 22.1.8
//
// The fold of an extract from a shuffle reads the size of a 0-d operand.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: vector<i32>) -> vector<2xi32> {
    %0 = vector.shuffle %arg0, %arg0 [0] : vector<i32>, vector<i32>
    %1 = vector.shape_cast %0 : vector<1xi32> to vector<i32>
    %2 = vector.broadcast %1 : vector<i32> to vector<2xi32>
    return %2 : vector<2xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.lower_broadcast
    } : !transform.any_op
    transform.yield 
  }
}
