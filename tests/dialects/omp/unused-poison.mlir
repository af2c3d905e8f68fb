// A reduction of poison is no undefined behaviour.
// RUN: mlir-assay check %s -p convert-scf-to-openmp --smt off | FileCheck %s

// CHECK: @f: tested
func.func @f(%m: memref<2xf32>, %start: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %most = scf.parallel (%i) = (%c0) to (%c1) step (%c1) init (%start) -> f32 {
    %x = memref.load %m[%i] : memref<2xf32>
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      %greater = arith.cmpf ogt, %a, %b : f32
      %r = arith.select %greater, %a, %b : f32
      scf.reduce.return %r : f32
    }
  }
  return
}
