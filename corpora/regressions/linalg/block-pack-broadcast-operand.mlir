// RUN: mlir-opt %s --pass-pipeline='builtin.module(linalg-block-pack-matmul{block-factors=1,1,1})'
// EXPECT: crash with mlir-opt 22.1.8
//
// A broadcast operand of the matmul is taken to have two dimensions.

#map = affine_map<(d0, d1, d2) -> (d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d2)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
module {
  func.func @f(%arg0: tensor<1x1xi32>, %arg1: tensor<1xi32>) -> tensor<1x1xi32> {
    %0 = linalg.matmul indexing_maps = [#map, #map1, #map2] ins(%arg0, %arg1 : tensor<1x1xi32>, tensor<1xi32>) outs(%arg0 : tensor<1x1xi32>) -> tensor<1x1xi32>
    return %0 : tensor<1x1xi32>
  }
}
