// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// The span ub - lb overflows the i8 induction type, so a three-trip loop is
// deleted as empty.
// See llvm/llvm-project#179985

func.func @f(%init: i32) -> i32 {
  %lo = arith.constant -100 : i8
  %hi = arith.constant 50 : i8
  %step = arith.constant 50 : i8
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %lo to %hi step %step iter_args(%n = %init) -> i32 : i8 {
    %m = arith.addi %n, %c1 : i32
    scf.yield %m : i32
  }
  return %r : i32
}
