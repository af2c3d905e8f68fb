// RUN: mlir-opt %s --pass-pipeline='builtin.module(mem2reg)'
// ENTRY: f
// ARGUMENT: 1 : i64
// ARGUMENT: dense<[11, 39, 22, 15, 44, 18, 23, 59, 29, 10, 61, 1, 16, 32, 23, 27, 3, 56, 13, 14, 57, 53, 23, 44, 29, 23, 33, 9, 57, 57, 8, 9, 30, 28, 40, 46, 11, 38, 34, 60, 18, 42, 12, 2, 31, 35, 14, 5, 8, 30, 56, 13, 2, 21, 39, 58, 53, 38, 35, 32, 23, 28, 15, 27, 46, 12, 8, 50, 11, 55, 56, 54, 43, 17, 10, 58, 44, 31, 47, 61, 56, 49, 25, 6, 29, 45, 4, 59, 49, 22, 41, 40, 52, 31, 40, 42, 36, 29, 1, 26, 53, 46, 54, 2, 16, 49, 49, 55, 2, 44, 57, 24, 13, 60, 31, 41, 8, 33, 36, 45, 5, 34, 59, 33, 44, 55, 45, 45]> : tensor<128xi8>
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A memcpy that reads the slot through a zero-offset getelementptr is deleted
// without a store.

module {
  func.func @f(%arg0: i64, %arg1: !llvm.ptr) {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.alloca %0 x i64 : (i32) -> !llvm.ptr
    llvm.store %arg0, %1 : i64, !llvm.ptr
    %2 = llvm.getelementptr %1[0] : (!llvm.ptr) -> !llvm.ptr, i64
    "llvm.intr.memcpy.inline"(%arg1, %2) <{isVolatile = false, len = 8 : i32}> : (!llvm.ptr, !llvm.ptr) -> ()
    return
  }
}
