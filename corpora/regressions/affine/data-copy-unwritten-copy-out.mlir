// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-data-copy-generate{fast-mem-space=0}))'
// ENTRY: f
// ARGUMENT: dense<[1, 2, 3, 4, 5]> : tensor<5xi32>
// ARGUMENT: 11 : i32
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A region that is only written is copied out without being copied in, although
// the loop may not write all of it.

#set = affine_set<(d0) : (-(d0 - 3) >= 0)>
module {
  func.func @f(%arg0: memref<5xi32>, %arg1: i32) {
    affine.for %arg2 = 0 to 5 {
      affine.if #set(%arg2) {
        affine.store %arg1, %arg0[%arg2] : memref<5xi32>
      }
    }
    return
  }
}
