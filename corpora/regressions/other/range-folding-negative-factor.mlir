// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(scf-for-loop-range-folding))'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A multiplier of unknown sign is folded into the bounds and the step.
// See llvm/llvm-project#56235

func.func @f(%k: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %sum = scf.for %i = %c0 to %c4 step %c1 iter_args(%acc = %c0) -> index {
    %p = arith.muli %i, %k : index
    %s = arith.addi %acc, %p : index
    scf.yield %s : index
  }
  return %sum : index
}
