// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(scf-parallel-loop-tiling{parallel-loop-tile-sizes=3 no-min-max-bounds=true}))'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// The in-bounds guard multiplies the inner index by the step although it
// already advances by that step, so valid iterations are skipped.
// See llvm/llvm-project#203693

func.func @f(%m: memref<10xi32>, %v: i32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  scf.parallel (%i) = (%c0) to (%c7) step (%c2) {
    memref.store %v, %m[%i] : memref<10xi32>
  }
  return
}
