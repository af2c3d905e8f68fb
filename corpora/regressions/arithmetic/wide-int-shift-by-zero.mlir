// RUN: mlir-opt %s --pass-pipeline='builtin.module(arith-emulate-wide-int)'
// ENTRY: f
// ARGUMENT: 0 : i32
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A shift by 0 moves the carry by a half's whole width, which is poison.

module {
  func.func @f(%arg0: i32) -> i32 {
    %0 = arith.extui %arg0 : i32 to i64
    %1 = arith.shrui %0, %0 : i64
    %2 = arith.trunci %1 : i64 to i32
    return %2 : i32
  }
}
