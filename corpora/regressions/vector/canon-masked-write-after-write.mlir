// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A write is dropped as overwritten although the second write is inside a
// vector.mask.

#map = affine_map<(d0, d1) -> (d1, d0)>
module {
  func.func @f(%arg0: tensor<1x1xi32>, %arg1: vector<1x1xi32>, %arg2: vector<1x1xi1>) -> tensor<1x1xi32> {
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_write %arg1, %arg0[%c0, %c0] {in_bounds = [true, false], permutation_map = #map} : vector<1x1xi32>, tensor<1x1xi32>
    %1 = vector.mask %arg2 { vector.transfer_write %arg1, %0[%c0, %c0] {in_bounds = [true, false], permutation_map = #map} : vector<1x1xi32>, tensor<1x1xi32> } : vector<1x1xi1> -> tensor<1x1xi32>
    return %1 : tensor<1x1xi32>
  }
}
