// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-gpu)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// Contractions and transfers are rewritten inside their vector.mask, which may
// hold only one maskable op.

#map = affine_map<(d0, d1, d2) -> (d2, d0)>
#map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
module {
  func.func @f(%arg0: vector<2x1xi32>, %arg1: vector<1x1x2xi1>) -> vector<1x1xi32> {
    %0 = ub.poison : vector<1x1xi32>
    %1 = vector.mask %arg1 { vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg0, %0 : vector<2x1xi32>, vector<2x1xi32> into vector<1x1xi32> } : vector<1x1x2xi1> -> vector<1x1xi32>
    return %1 : vector<1x1xi32>
  }
}
