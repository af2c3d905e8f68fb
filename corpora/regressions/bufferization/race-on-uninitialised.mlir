// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize)'
// ENTRY: f
// EXPECT: disputed with mlir-opt 22.1.8
//
// An uninitialised tensor is transposed in place: the iterations race, but
// only over unspecified values.

#map = affine_map<(d0, d1) -> (d1, d0)>
#map1 = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @f() {
    %0 = bufferization.alloc_tensor() : tensor<2x2xi32>
    %1 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel"]} ins(%0 : tensor<2x2xi32>) outs(%0 : tensor<2x2xi32>) {
    ^bb0(%in: i32, %out: i32):
      linalg.yield %in : i32
    } -> tensor<2x2xi32>
    return
  }
}
