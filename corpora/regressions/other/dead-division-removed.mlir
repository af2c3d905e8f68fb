// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
// EXPECT: correct with mlir-opt 22.1.8
//
// The source is undefined for a zero divisor, and the target may drop that
// division.

func.func @f(%x: i32, %y: i32) -> i32 {
  %q = arith.divsi %x, %y : i32
  %r = arith.subi %q, %q : i32
  return %r : i32
}
