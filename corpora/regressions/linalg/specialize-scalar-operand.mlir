// RUN: mlir-opt %s --pass-pipeline='builtin.module(linalg-specialize-generic-ops)'
// EXPECT: crash with mlir-opt 22.1.8
//
// The pass crashes on a generic op that has a scalar input.

#map = affine_map<(d0) -> ()>
#map1 = affine_map<(d0) -> (d0)>
module {
  func.func @f(%arg0: i32, %arg1: tensor<i32>, %arg2: tensor<1xi32>) -> tensor<1xi32> {
    %c0_i32 = arith.constant 0 : i32
    %0 = linalg.generic {indexing_maps = [#map, #map, #map1], iterator_types = ["parallel"]} ins(%arg1, %c0_i32 : tensor<i32>, i32) outs(%arg2 : tensor<1xi32>) {
    ^bb0(%in: i32, %in_0: i32, %out: i32):
      linalg.yield %arg0 : i32
    } -> tensor<1xi32>
    return %0 : tensor<1xi32>
  }
}
