// Each function has undefined behaviour on every input. The pass only makes
// sure that it changes.

// RUN: %exits 3 mlir-assay check %s -p canonicalize | FileCheck %s

// CHECK: @overflow: undefined: signed division overflow
func.func @overflow() {
  %min = arith.constant -128 : i8
  %minusOne = arith.constant -1 : i8
  %r = arith.ceildivsi %min, %minusOne : i8
  return
}

// CHECK: @branchOnPoison: undefined: {{.*}}is poison in scf.if
func.func @branchOnPoison(%x: i1) {
  %true = arith.constant true
  %shifted = arith.shli %x, %true : i1
  scf.if %shifted {}
  return
}

// CHECK: @step: undefined: a loop's step is not positive
func.func @step(%x: index) {
  %zero = arith.subi %x, %x : index
  scf.for %i = %x to %x step %zero {}
  return
}

// CHECK: @afterFree: undefined: access to dead memory
func.func @afterFree() {
  %m = memref.alloc() : memref<i8>
  memref.dealloc %m : memref<i8>
  %v = memref.load %m[] : memref<i8>
  return
}

// CHECK: @doubleFree: undefined: double free
func.func @doubleFree() {
  %m = memref.alloc() : memref<i8>
  memref.dealloc %m : memref<i8>
  memref.dealloc %m : memref<i8>
  return
}

// CHECK: @afterScope: undefined: access to dead memory
func.func @afterScope() {
  %m = memref.alloca_scope -> memref<i8> {
    %slot = memref.alloca() : memref<i8>
    memref.alloca_scope.return %slot : memref<i8>
  }
  %v = memref.load %m[] : memref<i8>
  return
}

// CHECK: @negativeSize: undefined: negative size
func.func @negativeSize() {
  %size = arith.constant -1 : index
  %m = memref.alloc(%size) : memref<?xi8>
  return
}

// CHECK: @overlappingCopy: undefined: data race
func.func @overlappingCopy() {
  %unused = arith.constant 0 : index
  %m = memref.alloca() : memref<4xi8>
  %a = memref.subview %m[0] [3] [1] : memref<4xi8> to memref<3xi8, strided<[1]>>
  %b = memref.subview %m[1] [3] [1] : memref<4xi8> to memref<3xi8, strided<[1], offset: 1>>
  memref.copy %a, %b : memref<3xi8, strided<[1]>> to memref<3xi8, strided<[1], offset: 1>>
  return
}

// CHECK: @wrongCast: undefined: a size differs from the one in its type (3 against 4)
func.func @wrongCast() {
  %size = arith.constant 3 : index
  %m = memref.alloca(%size) : memref<?xi8>
  %cast = memref.cast %m : memref<?xi8> to memref<4xi8>
  return
}

// CHECK: @spreadingCopy: undefined: data race
func.func @spreadingCopy() {
  %unused = arith.constant 0 : index
  %m = memref.alloca() : memref<5xi8>
  %a = memref.subview %m[0] [3] [1] : memref<5xi8> to memref<3xi8, strided<[1]>>
  %b = memref.subview %m[0] [3] [2] : memref<5xi8> to memref<3xi8, strided<[2]>>
  memref.copy %a, %b : memref<3xi8, strided<[1]>> to memref<3xi8, strided<[2]>>
  return
}
