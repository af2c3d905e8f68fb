// RUN: mlir-opt %s --pass-pipeline='builtin.module(loop-invariant-code-motion)'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// arith.remsi is treated as always speculatable and is hoisted out of a loop
// that never runs, where it divides by zero.
// See llvm/llvm-project#188263

func.func @f(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %c0) -> i32 : i32 {
    %q = arith.remsi %x, %n : i32
    %s = arith.addi %acc, %q : i32
    scf.yield %s : i32
  }
  return %r : i32
}
