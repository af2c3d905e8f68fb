// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-to-llvm)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A pointer of another memory space is passed to free without a cast.

module {
  func.func @f() {
    %alloc = memref.alloc() : memref<1x1xi32, 1>
    memref.dealloc %alloc : memref<1x1xi32, 1>
    return
  }
}
