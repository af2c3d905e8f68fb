// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A transfer that starts beyond its buffer, as it may, gets a subview out of
// bounds.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: memref<1x1x1xi32>) -> vector<1xi32> {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c0_i32 = arith.constant 0 : i32
    %0 = vector.transfer_read %arg0[%c0, %c0, %c1], %c0_i32 : memref<1x1x1xi32>, vector<1xi32>
    return %0 : vector<1xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.memref.extract_address_computations
    } : !transform.any_op
    transform.yield 
  }
}
