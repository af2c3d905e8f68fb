// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-scf)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A write that skips dimensions gets its mask's new unit dimensions in the
// wrong places.

#map = affine_map<(d0, d1, d2, d3) -> (d0, d3)>
module {
  func.func @f(%arg0: vector<2x2xi32>, %arg1: tensor<?x1x?x1xi32>, %arg2: vector<2x2xi1>) -> tensor<?x1x?x1xi32> {
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_write %arg0, %arg1[%c0, %c0, %c0, %c0], %arg2 {permutation_map = #map} : vector<2x2xi32>, tensor<?x1x?x1xi32>
    return %0 : tensor<?x1x?x1xi32>
  }
}
