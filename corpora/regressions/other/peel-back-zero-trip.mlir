// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(scf-for-loop-peeling))'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// With lb above ub the computed split point lies below ub, so the peeled
// remainder runs.
// See llvm/llvm-project#223232

func.func @f(%lo: index, %hi: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %trips = scf.for %i = %lo to %hi step %c3 iter_args(%n = %c0) -> index {
    %m = arith.addi %n, %c1 : index
    scf.yield %m : index
  }
  return %trips : index
}
