// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(optimize-allocation-liveness))'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// The scalar result of a call counts as a use of the buffer, so the dealloc
// moves behind the return.

module {
  func.func @g0(%arg0: memref<1x1xi32>) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    return %c0_i32 : i32
  }
  func.func @g1() -> i32 {
    %alloc = memref.alloc() : memref<1x1xi32>
    %0 = call @g0(%alloc) : (memref<1x1xi32>) -> i32
    memref.dealloc %alloc : memref<1x1xi32>
    return %0 : i32
  }
}
