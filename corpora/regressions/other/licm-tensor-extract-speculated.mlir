// RUN: mlir-opt %s --pass-pipeline='builtin.module(loop-invariant-code-motion)'
// EXPECT: disputed with mlir-opt 22.1.8
//
// An out-of-bounds tensor.extract is hoisted out of a loop that never runs.

func.func @f(%t: tensor<4xi32>, %n: index, %k: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %z = arith.constant 0 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %z) -> i32 {
    %e = tensor.extract %t[%k] : tensor<4xi32>
    %s = arith.addi %acc, %e : i32
    scf.yield %s : i32
  }
  return %r : i32
}
