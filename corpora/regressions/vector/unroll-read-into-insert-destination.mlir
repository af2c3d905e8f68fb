// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: crash with mlir-opt 22.1.8
//
// Full unrolling crashes on a read that is the destination of a vector.insert.

#map = affine_map<(d0) -> (d0, 0)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: i32, %arg1: vector<1xi32>, %arg2: memref<1xi32>) -> vector<1x1xi32> {
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %arg2[%c0], %arg0 {in_bounds = [true, true], permutation_map = #map} : memref<1xi32>, vector<1x1xi32>
    %1 = vector.insert %arg1, %0 [0] : vector<1xi32> into vector<1x1xi32>
    return %1 : vector<1x1xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.transfer_to_scf full_unroll = true
    } : !transform.any_op
    transform.yield 
  }
}
