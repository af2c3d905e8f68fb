// RUN: mlir-opt %s --pass-pipeline='builtin.module(assay-tile{loop=forall num-threads=1 fuse-producers=all yield-producers=true})'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// When a fused producer with two results is returned, a slice of its
// destination precedes its own offset.

#map = affine_map<(d0) -> (d0)>
module {
  func.func @f(%arg0: tensor<2xi32>, %arg1: i32) -> tensor<2xi32> {
    %0:2 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} outs(%arg0, %arg0 : tensor<2xi32>, tensor<2xi32>) {
    ^bb0(%out: i32, %out_0: i32):
      linalg.yield %arg1, %arg1 : i32, i32
    } -> (tensor<2xi32>, tensor<2xi32>)
    %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%0#1 : tensor<2xi32>) outs(%arg0 : tensor<2xi32>) {
    ^bb0(%in: i32, %out: i32):
      linalg.yield %arg1 : i32
    } -> tensor<2xi32>
    return %0#0 : tensor<2xi32>
  }
}
