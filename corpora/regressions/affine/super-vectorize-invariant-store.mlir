// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2}))'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A store whose address does not depend on the loop becomes a transfer_write
// with a broadcast dimension.

module {
  func.func @f(%arg0: index, %arg1: memref<1x1xi32>, %arg2: i32) {
    affine.for %arg3 = %arg0 to %arg0 {
      affine.store %arg2, %arg1[0, %arg0] : memref<1x1xi32>
    }
    return
  }
}
