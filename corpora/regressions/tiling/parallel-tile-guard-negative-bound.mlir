// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(scf-parallel-loop-tiling{no-min-max-bounds=true}))'
// ENTRY: f
// ARGUMENT: dense<[[0]]> : tensor<1x1xi32>
// ARGUMENT: 0 : index
// ARGUMENT: 21 : i32
// ARGUMENT: -1 : index
// EXPECT: miscompile with mlir-opt 22.1.8
//
// The in-bounds guard compares without sign, so iterations with a negative
// index are skipped.

module {
  func.func @f(%arg0: memref<1x1xi32>, %arg1: index, %arg2: i32, %arg3: index) {
    %c1 = arith.constant 1 : index
    scf.parallel (%arg4) = (%arg3) to (%arg1) step (%c1) {
      memref.store %arg2, %arg0[%arg1, %arg1] : memref<1x1xi32>
      scf.reduce 
    }
    return
  }
}
