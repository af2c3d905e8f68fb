// RUN: mlir-opt %s --pass-pipeline='builtin.module(assay-tile{tile-sizes=1 dynamic-sizes=true fuse-consumers=1})'
// ENTRY: f
// ARGUMENT: 1 : i32
// ARGUMENT: dense<[[11, 12, 13, 14, 15, 16, 17, 18], [19, 20, 21, 22, 23, 24, 25, 26], [27, 28, 29, 30, 31, 32, 33, 34], [35, 36, 37, 38, 39, 40, 41, 42]]> : tensor<4x8xi32>
// ARGUMENT: dense<[21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50]> : tensor<30xi32>
// EXPECT: miscompile with mlir-opt 22.1.8
//
// With a run-time tile size, a pack is fused as if each tile held its whole
// source.

#map = affine_map<(d0) -> (d0)>
module {
  func.func @f(%arg0: i32, %arg1: tensor<4x8xi32>, %arg2: tensor<30xi32>) {
    %0 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%arg2 : tensor<30xi32>) {
    ^bb0(%out: i32):
      linalg.yield %arg0 : i32
    } -> tensor<30xi32>
    %pack = linalg.pack %0 padding_value(%arg0 : i32) inner_dims_pos = [0] inner_tiles = [8] into %arg1 : tensor<30xi32> -> tensor<4x8xi32>
    return
  }
}
