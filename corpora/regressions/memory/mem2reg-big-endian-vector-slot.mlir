// RUN: mlir-opt %s --pass-pipeline='builtin.module(mem2reg)'
// EXPECT: crash with mlir-opt 22.1.8
//
// On a big-endian target, the shift for a narrower load gets the slot's vector
// type.

module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big", i1 = dense<8> : vector<2xi64>, i8 = dense<8> : vector<2xi64>, i16 = dense<16> : vector<2xi64>, i32 = dense<32> : vector<2xi64>, i64 = dense<64> : vector<2xi64>, i128 = dense<128> : vector<2xi64>, f64 = dense<64> : vector<2xi64>, !llvm.ptr = dense<64> : vector<4xi64>>} {
  func.func @f() {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.alloca %0 x vector<2xi32> : (i32) -> !llvm.ptr
    %2 = llvm.load %1 : !llvm.ptr -> i32
    return
  }
}
