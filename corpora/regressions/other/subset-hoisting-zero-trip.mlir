// RUN: mlir-opt %s --pass-pipeline='builtin.module(loop-invariant-subset-hoisting)'
// EXPECT: disputed with mlir-opt 22.1.8
//
// An extract_slice and insert_slice pair with an out-of-bounds offset is
// hoisted out of a loop that never runs.

func.func @f(%t: tensor<4xi32>, %n: index, %k: index) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %t) -> tensor<4xi32> {
    %s = tensor.extract_slice %acc[%k] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %u = linalg.add ins(%s, %s : tensor<2xi32>, tensor<2xi32>) outs(%s : tensor<2xi32>) -> tensor<2xi32>
    %w = tensor.insert_slice %u into %acc[%k] [2] [1] : tensor<2xi32> into tensor<4xi32>
    scf.yield %w : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}
