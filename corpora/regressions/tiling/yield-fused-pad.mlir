// RUN: mlir-opt %s --pass-pipeline='builtin.module(assay-tile{tile-sizes=2 fuse-producers=all yield-producers=true})'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// The loop returns the pad inside the scf.if of a fused tile, and not the
// result of that scf.if.

#map = affine_map<(d0, d1) -> (d1, d0)>
#map1 = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @f(%arg0: tensor<1x3xi32>, %arg1: i32, %arg2: tensor<7x3xi32>) -> tensor<3x7xi32> {
    %padded = tensor.pad %arg0 low[2, 2] high[0, 2] {
    ^bb0(%arg3: index, %arg4: index):
      tensor.yield %arg1 : i32
    } : tensor<1x3xi32> to tensor<3x7xi32>
    %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel"]} ins(%padded : tensor<3x7xi32>) outs(%arg2 : tensor<7x3xi32>) {
    ^bb0(%in: i32, %out: i32):
      linalg.yield %arg1 : i32
    } -> tensor<7x3xi32>
    return %padded : tensor<3x7xi32>
  }
}
