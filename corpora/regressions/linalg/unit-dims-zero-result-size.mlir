// RUN: mlir-opt %s --pass-pipeline='builtin.module(linalg-fold-unit-extent-dims)'
// ENTRY: f
// ARGUMENT: dense<[[[[1]], [[2]], [[3]]]]> : tensor<1x3x1x1xi32>
// ARGUMENT: dense<[[[[11, 12, 13, 14, 15]], [[16, 17, 18, 19, 20]], [[21, 22, 23, 24, 25]]]]> : tensor<1x3x1x5xi32>
// ARGUMENT: 21 : i32
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A dynamic size of the result whose loop is dropped as a unit loop is restored
// as 0.

#map = affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d4)>
#map1 = affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d3)>
module {
  func.func @f(%arg0: tensor<1x?x1x1xi32>, %arg1: tensor<?x?x1x?xi32>, %arg2: i32) -> tensor<?x?x1x?xi32> {
    %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction"]} ins(%arg0 : tensor<1x?x1x1xi32>) outs(%arg1 : tensor<?x?x1x?xi32>) {
    ^bb0(%in: i32, %out: i32):
      linalg.yield %arg2 : i32
    } -> tensor<?x?x1x?xi32>
    return %0 : tensor<?x?x1x?xi32>
  }
}
