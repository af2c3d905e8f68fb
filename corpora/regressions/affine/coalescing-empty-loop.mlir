// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-coalescing))'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A loop that is known to be empty gives affine.delinearize_index a basis of
// zero.

module {
  func.func @f(%arg0: index) {
    %c1 = arith.constant 1 : index
    scf.for %arg1 = %arg0 to %arg0 step %c1 {
      scf.for %arg2 = %c1 to %c1 step %c1 {
      }
    }
    return
  }
}
