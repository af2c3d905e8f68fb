// RUN: mlir-opt %s --pass-pipeline='builtin.module(int-range-optimizations)'
// ENTRY: f
// EXPECT: miscompile with mlir-opt 22.1.8
//
// The bounds of an unsigned scf.for are read as signed.

module {
  func.func @f() -> i32 {
    %c1_i8 = arith.constant 1 : i8
    %c-1_i8 = arith.constant -1 : i8
    %c0_i32 = arith.constant 0 : i32
    %0 = scf.for unsigned %arg0 = %c1_i8 to %c-1_i8 step %c1_i8 iter_args(%arg1 = %c0_i32) -> (i32)  : i8 {
      %1 = arith.extui %arg0 : i8 to i32
      scf.yield %1 : i32
    }
    return %0 : i32
  }
}
