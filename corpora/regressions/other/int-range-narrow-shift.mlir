// RUN: mlir-opt %s --pass-pipeline='builtin.module(arith-int-range-narrowing{int-bitwidths-supported=32})'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A shift is narrowed to 32 bits although its amount can be 32 or more.
// See llvm/llvm-project#218191

func.func @f(%x: i64, %n: i64) -> i64 {
  %c255 = arith.constant 255 : i64
  %c63 = arith.constant 63 : i64
  %v = arith.andi %x, %c255 : i64
  %by = arith.andi %n, %c63 : i64
  %r = arith.shrui %v, %by : i64
  return %r : i64
}
