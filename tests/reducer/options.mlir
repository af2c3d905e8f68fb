// Passes and options go, and the numbers in options and in the input shrink.

// RUN: %exits 1 mlir-assay reduce %s -o %t.mlir \
// RUN:   -p 'cse,scf-parallel-loop-tiling{parallel-loop-tile-sizes=16,4 no-min-max-bounds=true}' \
// RUN:   | FileCheck %s --check-prefix=WITNESS
// RUN: FileCheck %s < %t.mlir

// CHECK: module({{(func.func\()?}}scf-parallel-loop-tiling{parallel-loop-tile-sizes={{[2-4]}} no-min-max-bounds=true})
// WITNESS: input: dense<{{\[?1, 2|0}}
func.func @f(%m: memref<100xi32>, %v: i32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %end = arith.constant 77 : index
  scf.parallel (%i) = (%c0) to (%end) step (%c2) {
    memref.store %v, %m[%i] : memref<100xi32>
  }
  return
}
