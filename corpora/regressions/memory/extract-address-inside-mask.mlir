// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// The subview of a transfer is built inside its vector.mask.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: index, %arg1: memref<1xi32>, %arg2: i32, %arg3: vector<1xi1>) -> vector<1xi32> {
    %0 = vector.mask %arg3 { vector.transfer_read %arg1[%arg0], %arg2 : memref<1xi32>, vector<1xi32> } : vector<1xi1> -> vector<1xi32>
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
