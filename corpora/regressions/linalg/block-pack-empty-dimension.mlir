// RUN: mlir-opt %s --pass-pipeline='builtin.module(linalg-block-pack-matmul{block-factors=1,1,1 mnk-padded-multiples=4,4,4})'
// ENTRY: f
// ARGUMENT: dense<> : tensor<0x1xi32>
// ARGUMENT: dense<[[0]]> : tensor<1x1xi32>
// EXPECT: miscompile with mlir-opt 22.1.8
//
// Padding an empty dynamic dimension to a multiple gives a tile size of zero,
// and a division by it.

#map = affine_map<(d0, d1, d2) -> (d2, d0)>
#map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
module {
  func.func @f(%arg0: tensor<?x1xi32>, %arg1: tensor<1x1xi32>) -> tensor<1x1xi32> {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0, %arg0 : tensor<?x1xi32>, tensor<?x1xi32>) outs(%arg1 : tensor<1x1xi32>) {
    ^bb0(%in: i32, %in_0: i32, %out: i32):
      %1 = arith.muli %in, %in_0 : i32
      %2 = arith.addi %out, %1 : i32
      linalg.yield %2 : i32
    } -> tensor<1x1xi32>
    return %0 : tensor<1x1xi32>
  }
}
