// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// Folding a tensor.cast into a masked write puts the cast of its result inside
// the vector.mask.

func.func @f(%m: vector<2xi1>, %v: vector<2xi32>, %t: tensor<2xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %any = tensor.cast %t : tensor<2xi32> to tensor<?xi32>
  %r = vector.mask %m { vector.transfer_write %v, %any[%c0] : vector<2xi32>, tensor<?xi32> } : vector<2xi1> -> tensor<?xi32>
  return %r : tensor<?xi32>
}
