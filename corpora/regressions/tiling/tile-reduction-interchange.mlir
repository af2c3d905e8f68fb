// RUN: mlir-opt %s --pass-pipeline='builtin.module(assay-tile{tile-sizes=0,0,1 interchange=1,0 reduction=outer-reduction})'
// ASSAY: allow-reassociation
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// With an interchange, partial reduction tiling mixes up the original and the
// permuted order of the loops.

#map = affine_map<(d0, d1, d2) -> (d2)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d1)>
module {
  func.func @f(%arg0: tensor<1xi32>, %arg1: tensor<2x1xi32>, %arg2: i32) {
    %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0 : tensor<1xi32>) outs(%arg1 : tensor<2x1xi32>) {
    ^bb0(%in: i32, %out: i32):
      %1 = arith.addi %arg2, %out : i32
      linalg.yield %1 : i32
    } -> tensor<2x1xi32>
    return
  }
}
