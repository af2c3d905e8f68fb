// The intrinsics and library calls that lowerings emit mean what their sources do.

// RUN: split-file %s %t
// RUN: mlir-assay check %t/intrinsics.mlir -p convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts --smt off --json > %t/out
// RUN: FileCheck %s --input-file %t/out --implicit-check-not=uninterpreted
// CHECK-COUNT-5: "verdict":"tested"

// RUN: mlir-assay check %t/complex.mlir -p convert-complex-to-libm --smt off | FileCheck %s --check-prefix=ONE
// RUN: mlir-assay check %t/dma.mlir -p lower-affine --smt off | FileCheck %s --check-prefix=ONE
// ONE: total: 1 tested{{$}}

// RUN: mlir-assay run %t/round.mlir --arg -2.5 | FileCheck %s --check-prefix=ROUND
// ROUND:      -3
// ROUND-NEXT: -2

//--- intrinsics.mlir
func.func @power(%x: f32, %n: i32) -> f32 {
  %r = math.fpowi %x, %n : f32, i32
  return %r : f32
}
func.func @maskedMinimum(%v: vector<4xi8>, %m: vector<4xi1>, %x: i8) -> i8 {
  %r = vector.mask %m { vector.reduction <minsi>, %v, %x : vector<4xi8> into i8 } : vector<4xi1> -> i8
  return %r : i8
}
func.func @maskedSum(%v: vector<3xf32>, %m: vector<3xi1>) -> f32 {
  %r = vector.mask %m { vector.reduction <add>, %v : vector<3xf32> into f32 } : vector<3xi1> -> f32
  return %r : f32
}
func.func @roundDown(%x: f64) -> f32 {
  %r = arith.truncf %x downward : f64 to f32
  return %r : f32
}
func.func @asserts(%c: i1) {
  cf.assert %c, "no"
  return
}

//--- complex.mlir
func.func @sine(%z: complex<f32>) -> (complex<f32>, f32) {
  %s = complex.sin %z : complex<f32>
  %a = complex.abs %z : complex<f32>
  return %s, %a : complex<f32>, f32
}

//--- dma.mlir
func.func @transfer(%from: memref<8xi32>, %to: memref<4xi32, 1>, %tag: memref<1xi32>, %i: index) {
  %c2 = arith.constant 2 : index
  affine.dma_start %from[%i + 1], %to[1], %tag[0], %c2 : memref<8xi32>, memref<4xi32, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %c2 : memref<1xi32>
  return
}

//--- round.mlir
func.func @round(%x: f32) -> (i32, i32) {
  %away = llvm.intr.lround(%x) : (f32) -> i32
  %even = llvm.intr.lrint(%x) : (f32) -> i32
  return %away, %even : i32, i32
}
