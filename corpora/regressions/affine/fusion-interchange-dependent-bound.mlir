// RUN: mlir-opt %s --pass-pipeline='builtin.module(affine-loop-fusion)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// The pass interchanges two loops although the inner bound uses the outer
// counter.

#map = affine_map<(d0) -> (1)>
module {
  func.func @f(%arg0: i32, %arg1: memref<1x1xi32>) {
    affine.for %arg2 = 0 to 0 {
    }
    affine.for %arg2 = 0 to 2 {
      affine.for %arg3 = 0 to #map(%arg2) {
        affine.store %arg0, %arg1[0, %arg3] : memref<1x1xi32>
      }
    }
    return
  }
}
