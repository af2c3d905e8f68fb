// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(scf-parallel-loop-fusion))'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// The legality check ignores two loops writing the same cells at different
// indices.

func.func @f(%m: memref<4xi32>, %a: i32, %b: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.parallel (%i) = (%c0) to (%c3) step (%c1) {
    memref.store %a, %m[%i] : memref<4xi32>
  }
  scf.parallel (%i) = (%c0) to (%c3) step (%c1) {
    %j = arith.addi %i, %c1 : index
    memref.store %b, %m[%j] : memref<4xi32>
  }
  return
}
