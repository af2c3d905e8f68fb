// RUN: mlir-opt %s --pass-pipeline='builtin.module(linalg-fold-unit-extent-dims)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// The index i + k becomes k, so an input that is larger than the loops need no
// longer fits.

#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d0 + d3)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d1, d3)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d0, d1)>
module {
  func.func @f(%arg0: tensor<1x2xi32>, %arg1: tensor<1x1xi32>, %arg2: tensor<1x1x3x3xi32>, %arg3: i32) -> tensor<1x1xi32> {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%arg2, %arg0 : tensor<1x1x3x3xi32>, tensor<1x2xi32>) outs(%arg1 : tensor<1x1xi32>) {
    ^bb0(%in: i32, %in_0: i32, %out: i32):
      linalg.yield %arg3 : i32
    } -> tensor<1x1xi32>
    return %0 : tensor<1x1xi32>
  }
}
