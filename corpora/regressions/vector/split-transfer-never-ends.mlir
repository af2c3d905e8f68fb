// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: hang with mlir-opt 22.1.8
//
// A transfer that is statically out of bounds is split again and again.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: memref<1x1xi32>, %arg1: i32, %arg2: index) -> vector<1xi32> {
    %c1 = arith.constant 1 : index
    %0 = vector.transfer_read %arg0[%arg2, %c1], %arg1 : memref<1x1xi32>, vector<1xi32>
    return %0 : vector<1xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "vector-transfer"
    } : !transform.any_op
    transform.yield 
  }
}
