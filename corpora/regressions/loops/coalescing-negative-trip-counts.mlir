// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-coalescing))'
// ENTRY: f
// ARGUMENT: 0 : index
// EXPECT: miscompile with mlir-opt 22.1.8
//
// The negative trip counts of two empty loops multiply to a positive one, so
// the coalesced loop runs.

module {
  func.func @f(%arg0: index) {
    %c1 = arith.constant 1 : index
    scf.for %arg1 = %c1 to %arg0 step %c1 {
      scf.for %arg2 = %c1 to %arg0 step %c1 {
      }
    }
    return
  }
}
