// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A read inside a vector.mask is given the written vector, and loses its
// padding.

func.func @f(%pad: i32, %t: tensor<2xi32>, %v: vector<2xi32>, %m: vector<2xi1>) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %w = vector.transfer_write %v, %t[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
  %r = vector.mask %m { vector.transfer_read %w[%c0], %pad : tensor<2xi32>, vector<2xi32> } : vector<2xi1> -> vector<2xi32>
  return %r : vector<2xi32>
}
