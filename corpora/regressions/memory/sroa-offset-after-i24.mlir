// RUN: mlir-opt %s --pass-pipeline='builtin.module(sroa)'
// ENTRY: f
// EXPECT: miscompile with mlir-opt 22.1.8
//
// An i24 field counts as 3 bytes, where LLVM gives it 4, so an offset reaches
// another field.

module {
  func.func @f() -> i8 {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.alloca %0 x !llvm.struct<(i24, i8, i32)> : (i32) -> !llvm.ptr
    %2 = llvm.getelementptr %1[4] : (!llvm.ptr) -> !llvm.ptr, i8
    %3 = llvm.mlir.constant(0 : i8) : i8
    llvm.store %3, %2 : i8, !llvm.ptr
    %4 = llvm.getelementptr %1[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i24, i8, i32)>
    %5 = llvm.load %4 : !llvm.ptr -> i8
    return %5 : i8
  }
}
