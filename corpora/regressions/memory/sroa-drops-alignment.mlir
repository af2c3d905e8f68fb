// RUN: mlir-opt %s --pass-pipeline='builtin.module(sroa)'
// ENTRY: f
// ARGUMENT: 1 : i32
// EXPECT: miscompile with mlir-opt 22.1.8
//
// The new slots lose the alloca's alignment, while their accesses still
// promise it.

module {
  func.func @f(%arg0: i32) {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.alloca %0 x !llvm.array<1 x i32> {alignment = 8 : i64} : (i32) -> !llvm.ptr
    llvm.store %arg0, %1 {alignment = 8 : i64} : i32, !llvm.ptr
    return
  }
}
