// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// ENTRY: f
// ARGUMENT: dense<[[1], [2]]> : tensor<2x1xi32>
// ARGUMENT: 11 : i32
// ARGUMENT: dense<[[false, false]]> : vector<1x2xi1>
// ARGUMENT: 31 : index
// EXPECT: miscompile with mlir-opt 22.1.8
//
// The mask of a transposing read is indexed in the vector's order, not the
// buffer's.

#map = affine_map<(d0, d1) -> (d1, d0)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: memref<2x1xi32>, %arg1: i32, %arg2: vector<1x2xi1>, %arg3: index) -> vector<2x1xi32> {
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %arg0[%arg3, %c0], %arg1, %arg2 {in_bounds = [true, true], permutation_map = #map} : memref<2x1xi32>, vector<2x1xi32>
    return %0 : vector<2x1xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.transfer_to_scf
    } : !transform.any_op
    transform.yield 
  }
}
