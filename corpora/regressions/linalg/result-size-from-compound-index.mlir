// RUN: mlir-opt %s --pass-pipeline='builtin.module(resolve-shaped-type-result-dims)'
// ENTRY: f
// ARGUMENT: dense<[[11]]> : tensor<1x1xi32>
// ARGUMENT: dense<[11, 12, 13, 14, 15, 16, 17, 18]> : tensor<8xi32>
// ARGUMENT: 21 : i32
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A result's size is computed from its compound index, and not taken from its
// initial value.

#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (-d0 + 6)>
module {
  func.func @f(%arg0: tensor<1x1xi32>, %arg1: tensor<?xi32>, %arg2: i32) -> index {
    %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "reduction"]} ins(%arg0 : tensor<1x1xi32>) outs(%arg1 : tensor<?xi32>) {
    ^bb0(%in: i32, %out: i32):
      linalg.yield %arg2 : i32
    } -> tensor<?xi32>
    %c0 = arith.constant 0 : index
    %dim = tensor.dim %0, %c0 : tensor<?xi32>
    return %dim : index
  }
}
