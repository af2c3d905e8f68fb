// RUN: mlir-opt %s --pass-pipeline='builtin.module(linalg-fuse-elementwise-ops)'
// ENTRY: f
// ARGUMENT: dense<[11]> : tensor<1xi32>
// ARGUMENT: 11 : i32
// ARGUMENT: dense<[21, 22]> : tensor<2xi32>
// EXPECT: disputed with mlir-opt 22.1.8
//
// An init that the body does not read is replaced by tensor.empty although the
// output map does not cover it.

#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> (d0 * 2)>
module {
  func.func @f(%arg0: tensor<1xi32>, %arg1: i32, %arg2: tensor<2xi32>) -> tensor<2xi32> {
    %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel"]} ins(%arg0 : tensor<1xi32>) outs(%arg2 : tensor<2xi32>) {
    ^bb0(%in: i32, %out: i32):
      linalg.yield %arg1 : i32
    } -> tensor<2xi32>
    return %0 : tensor<2xi32>
  }
}
