// RUN: mlir-opt %s --pass-pipeline='builtin.module(assay-tile{tile-sizes=0,1 fuse-producers=inputs yield-producers=true})'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A returned unpack whose tiles are not aligned gets a destination of another
// size than its result.

#map = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @f(%arg0: tensor<3x1xi32>, %arg1: tensor<2x1x2x3xi32>) -> tensor<3x1xi32> {
    %unpack = linalg.unpack %arg1 inner_dims_pos = [0, 1] inner_tiles = [2, 3] into %arg0 : tensor<2x1x2x3xi32> -> tensor<3x1xi32>
    %0 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%unpack : tensor<3x1xi32>) outs(%arg0 : tensor<3x1xi32>) {
    ^bb0(%in: i32, %out: i32):
      linalg.yield %in : i32
    } -> tensor<3x1xi32>
    return %unpack : tensor<3x1xi32>
  }
}
