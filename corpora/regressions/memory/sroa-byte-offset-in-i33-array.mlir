// RUN: mlir-opt %s --pass-pipeline='builtin.module(sroa)'
// EXPECT: crash with mlir-opt 22.1.8
//
// A byte offset into the second element of an array of two i33 crashes the
// pass.

module attributes {dlti.dl_spec = #dlti.dl_spec<i1 = dense<8> : vector<2xi64>, i8 = dense<8> : vector<2xi64>, i16 = dense<16> : vector<2xi64>, i32 = dense<32> : vector<2xi64>, i64 = dense<64> : vector<2xi64>, i128 = dense<64> : vector<2xi64>, f64 = dense<64> : vector<2xi64>, !llvm.ptr = dense<32> : vector<4xi64>>} {
  func.func @f() {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.alloca %0 x !llvm.array<2 x i33> : (i32) -> !llvm.ptr
    %2 = llvm.getelementptr %1[10] : (!llvm.ptr) -> !llvm.ptr, i8
    return
  }
}
