// The atomics of `memref` come in any order, but must stay atomic.
//
// Lines that end in "source" or "target" belong to that program alone.
//
// RUN: grep -v '// target$' %s > %t.source.mlir
// RUN: grep -v '// source$' %s > %t.target.mlir
// RUN: %exits 1 mlir-assay compare %t.source.mlir %t.target.mlir | FileCheck %s

// CHECK-LABEL: @updateSplit:
// CHECK-SAME: miscompile
func.func @updateSplit(%m: memref<i32>, %x: i32) {
  %old = memref.atomic_rmw addi %x, %m[] : (i32, memref<i32>) -> i32 // source
  %old = memref.load %m[] : memref<i32> // target
  %new = arith.addi %old, %x : i32 // target
  memref.store %new, %m[] : memref<i32> // target
  return
}

// CHECK-LABEL: @updatesSwapped:
// CHECK-SAME: {{proved|bounded|tested}}
func.func @updatesSwapped(%m: memref<2xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.atomic_rmw addi %x, %m[%c0] : (i32, memref<2xi32>) -> i32 // source
  %a = memref.atomic_rmw addi %x, %m[%c1] : (i32, memref<2xi32>) -> i32 // target
  %b = memref.atomic_rmw addi %x, %m[%c1] : (i32, memref<2xi32>) -> i32 // source
  %b = memref.atomic_rmw addi %x, %m[%c0] : (i32, memref<2xi32>) -> i32 // target
  return
}

// CHECK-LABEL: @slotSplit:
// CHECK-SAME: proved
func.func @slotSplit(%x: i32) -> i32 {
  %m = memref.alloca() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  %old = memref.atomic_rmw addi %x, %m[] : (i32, memref<i32>) -> i32 // source
  %old = memref.load %m[] : memref<i32> // target
  return %old : i32
}

// CHECK-LABEL: @loopSequenced:
// CHECK-SAME: {{proved|bounded|tested}}
func.func @loopSequenced(%m: memref<i32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 300 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) { // source
  scf.for %i = %c0 to %n step %c1 { // target
    %old = memref.atomic_rmw addi %x, %m[] : (i32, memref<i32>) -> i32
  }
  return
}

// CHECK-LABEL: @oneOfManyLost:
// CHECK-SAME: miscompile
func.func @oneOfManyLost(%m: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %n = arith.constant 200 : index // source
  %n = arith.constant 199 : index // target
  scf.for %i = %c0 to %n step %c1 {
    %old = memref.atomic_rmw addi %zero, %m[] : (i32, memref<i32>) -> i32
  }
  return
}
