// RUN: mlir-opt %s --pass-pipeline='builtin.module(assay-tile{reduction=outer-parallel})'
// ASSAY: allow-reassociation
// ENTRY: f
// ARGUMENT: dense<1> : tensor<i32>
// ARGUMENT: dense<[44]> : tensor<1xi32>
// ARGUMENT: 21 : i32
// EXPECT: miscompile with mlir-opt 22.1.8
//
// With every tile size zero, the partial result is never merged, so the
// initial value is lost.

#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
module {
  func.func @f(%arg0: tensor<i32>, %arg1: tensor<1xi32>, %arg2: i32) -> tensor<i32> {
    %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["reduction"]} ins(%arg1 : tensor<1xi32>) outs(%arg0 : tensor<i32>) {
    ^bb0(%in: i32, %out: i32):
      %1 = arith.addi %out, %arg2 : i32
      linalg.yield %1 : i32
    } -> tensor<i32>
    return %0 : tensor<i32>
  }
}
