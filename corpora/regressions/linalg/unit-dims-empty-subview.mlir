// RUN: mlir-opt %s --pass-pipeline='builtin.module(linalg-fold-unit-extent-dims{use-rank-reducing-slices=true})'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// Dropping the unit dimensions of an empty buffer makes a subview whose offset
// 0 the verifier refuses.

#map = affine_map<(d0, d1, d2, d3) -> (d2, d0, d1, d3)>
module {
  func.func @f(%arg0: memref<1x1x0x1xi32>, %arg1: i32) {
    linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%arg0 : memref<1x1x0x1xi32>) {
    ^bb0(%out: i32):
      linalg.yield %arg1 : i32
    }
    return
  }
}
