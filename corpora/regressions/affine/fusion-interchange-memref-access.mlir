// RUN: mlir-opt %s --pass-pipeline='builtin.module(affine-loop-fusion)'
// ENTRY: f
// ARGUMENT: dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
// ARGUMENT: 1 : index
// ARGUMENT: 21 : i32
// EXPECT: miscompile with mlir-opt 22.1.8
//
// The pass interchanges the loops of a nest without regard to a dependence
// through memref.load.

module {
  func.func @f(%arg0: memref<2x2xi32>, %arg1: index, %arg2: i32) {
    affine.for %arg3 = 0 to 0 {
    }
    affine.for %arg3 = 0 to 2 {
      affine.for %arg4 = 0 to 2 {
        affine.store %arg2, %arg0[1, %arg4] : memref<2x2xi32>
        %0 = memref.load %arg0[%arg3, %arg1] : memref<2x2xi32>
        affine.store %0, %arg0[%arg3, %arg4] : memref<2x2xi32>
      }
    }
    return
  }
}
