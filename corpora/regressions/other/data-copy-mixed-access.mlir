// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-data-copy-generate{generate-dma=false fast-mem-space=0}))'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// Redirecting accesses to the fast buffer fails on a non-affine use, but the
// never-written buffer is still copied out.
// See llvm/llvm-project#217538

func.func @f(%m: memref<4xi32>, %k: index) {
  affine.for %i = 0 to 4 {
    %x = memref.load %m[%k] : memref<4xi32>
    %y = arith.addi %x, %x : i32
    affine.store %y, %m[%i] : memref<4xi32>
  }
  return
}
