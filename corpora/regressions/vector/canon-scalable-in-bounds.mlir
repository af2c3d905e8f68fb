// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A transfer of a scalable vector is marked as in bounds by its least size.

func.func @f(%m: memref<4xi8>, %x: i8) -> vector<[4]xi8> {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_read %m[%c0], %x : memref<4xi8>, vector<[4]xi8>
  return %r : vector<[4]xi8>
}
