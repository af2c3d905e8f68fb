// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A cast of a loop's initial tensor moves inside, and fixes a size that the
// body changes.

func.func @f(%t: tensor<2xi8>, %n: index) -> tensor<?xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %any = tensor.cast %t : tensor<2xi8> to tensor<?xi8>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%u = %any) -> tensor<?xi8> {
    %longer = tensor.concat dim(0) %u, %t : (tensor<?xi8>, tensor<2xi8>) -> tensor<?xi8>
    scf.yield %longer : tensor<?xi8>
  }
  return %r : tensor<?xi8>
}
