// RUN: mlir-opt %s --pass-pipeline='builtin.module(linalg-fold-unit-extent-dims)'
// ENTRY: f
// ARGUMENT: dense<[11]> : tensor<1xi32>
// ARGUMENT: dense<[11, 12, 13, 14]> : tensor<4xi32>
// EXPECT: disputed with mlir-opt 22.1.8
//
// The init of a parallel op is replaced by tensor.empty although the output map
// does not cover it.

#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> (3)>
module {
  func.func @f(%arg0: tensor<1xi32>, %arg1: tensor<4xi32>) -> tensor<4xi32> {
    %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel"]} ins(%arg0 : tensor<1xi32>) outs(%arg1 : tensor<4xi32>) {
    ^bb0(%in: i32, %out: i32):
      linalg.yield %out : i32
    } -> tensor<4xi32>
    return %0 : tensor<4xi32>
  }
}
