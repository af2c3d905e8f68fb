// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-invariant-code-motion))'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A store is hoisted out of a loop that may not run.
// See llvm/llvm-project#128273

func.func @f(%m: memref<2xi32>, %n: index, %v: i32) {
  affine.for %i = 0 to %n {
    affine.store %v, %m[1] : memref<2xi32>
  }
  return
}
