// RUN: mlir-opt %s --pass-pipeline='builtin.module(async-parallel-for)'
// ENTRY: f
// ARGUMENT: 1 : i32
// ARGUMENT: dense<[11, 12, 13, 14, 15, 16, 17]> : tensor<7xi32>
// ARGUMENT: 0 : index
// EXPECT: miscompile with mlir-opt 22.1.8
//
// Reversed bounds give a negative trip count, which passes the test for zero,
// so the body runs.

module {
  func.func @f(%arg0: i32, %arg1: memref<7xi32>, %arg2: index) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.parallel (%arg3) = (%c1) to (%c0) step (%c1) {
      memref.store %arg0, %arg1[%arg2] : memref<7xi32>
      scf.reduce 
    }
    return
  }
}
