// An alignment that an access states is a promise, before and after lowering.

// RUN: split-file %s %t
// RUN: mlir-assay check %t/lowered.mlir --native off -p convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts | FileCheck %s
// RUN: %exits 1 mlir-assay compare %t/source.mlir %t/target.mlir --native off | FileCheck %s --check-prefix=WRONG

//--- lowered.mlir

// CHECK: @scalar: bounded (arguments that are aligned to a page)
func.func @scalar(%m: memref<8xi32>, %i: index, %j: index) {
  %x = memref.load %m[%i] {alignment = 8} : memref<8xi32>
  memref.store %x, %m[%j] {alignment = 16} : memref<8xi32>
  return
}

// CHECK: @lanes: {{proved|tested}}
func.func @lanes(%m: memref<8xi32>, %mask: vector<2xi1>, %at: vector<2xi32>) {
  %c0 = arith.constant 0 : index
  %x = vector.gather %m[%c0][%at], %mask, %at {alignment = 8}
      : memref<8xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  vector.scatter %m[%c0][%at], %mask, %x {alignment = 16}
      : memref<8xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32>
  return
}

// CHECK: @shifted: bounded
func.func @shifted(%bytes: memref<16xi8>, %shift: index) -> i32 {
  %m = memref.view %bytes[%shift][] : memref<16xi8> to memref<i32>
  %x = memref.load %m[] : memref<i32>
  return %x : i32
}

// CHECK: @stack: undefined: misaligned
func.func @stack(%v: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %m = memref.alloca() : memref<4xi32>
  vector.store %v, %m[%c0] {alignment = 16} : memref<4xi32>, vector<4xi32>
  return
}

// CHECK: @padded: unsupported: a view of bytes
func.func @padded(%bytes: memref<32xi8>, %v: vector<3xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.view %bytes[%c0][] : memref<32xi8> to memref<2xvector<3xi32>>
  memref.store %v, %m[%c1] : memref<2xvector<3xi32>>
  return
}

//--- source.mlir

func.func @scalar(%m: memref<8xi32>, %i: index) -> i32 {
  %x = memref.load %m[%i] : memref<8xi32>
  return %x : i32
}

func.func @masked(%m: memref<8xi32>, %mask: vector<2xi1>, %v: vector<2xi32>) {
  %c1 = arith.constant 1 : index
  vector.maskedstore %m[%c1], %mask, %v : memref<8xi32>, vector<2xi1>, vector<2xi32>
  return
}

//--- target.mlir

// WRONG: @scalar: miscompile
// WRONG: misaligned access in memref.load
func.func @scalar(%m: memref<8xi32>, %i: index) -> i32 {
  %x = memref.load %m[%i] {alignment = 8} : memref<8xi32>
  return %x : i32
}

// WRONG: @masked: miscompile
// WRONG: misaligned access in vector.maskedstore
func.func @masked(%m: memref<8xi32>, %mask: vector<2xi1>, %v: vector<2xi32>) {
  %c1 = arith.constant 1 : index
  vector.maskedstore %m[%c1], %mask, %v {alignment = 8} : memref<8xi32>, vector<2xi1>, vector<2xi32>
  return
}
