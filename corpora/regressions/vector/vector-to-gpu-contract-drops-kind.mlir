// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-gpu)'
// ENTRY: f
// ARGUMENT: dense<[[3]]> : vector<1x1xi32>
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A contraction that is rebuilt with a transposed operand loses its combining
// kind, and adds.

#map = affine_map<(d0, d1, d2) -> (d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d1, d2)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
module {
  func.func @f(%arg0: vector<1x1xi32>) -> vector<1x1xi32> {
    %0 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<mul>} %arg0, %arg0, %arg0 : vector<1x1xi32>, vector<1x1xi32> into vector<1x1xi32>
    return %0 : vector<1x1xi32>
  }
}
