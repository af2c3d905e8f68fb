// A copy of each element onto itself is defined, whatever the strides of its
// unit dimensions.

// RUN: mlir-assay check %s -p canonicalize | FileCheck %s

!row = memref<?x2xi8, strided<[4, 1]>>
!sparseRow = memref<?x2xi8, strided<[8, 1]>>

// CHECK: @unitDimension: proved
func.func @unitDimension(%m: memref<4x4xi8>) {
  %unused = arith.constant 0 : index
  %a = memref.subview %m[0, 0] [1, 2] [1, 1]
      : memref<4x4xi8> to memref<1x2xi8, strided<[4, 1]>>
  %b = memref.subview %m[0, 0] [1, 2] [2, 1]
      : memref<4x4xi8> to memref<1x2xi8, strided<[8, 1]>>
  memref.copy %a, %b
      : memref<1x2xi8, strided<[4, 1]>> to memref<1x2xi8, strided<[8, 1]>>
  return
}

// CHECK: @dynamicUnitDimension: proved
func.func @dynamicUnitDimension(%m: memref<4x4xi8>) {
  %one = arith.constant 1 : index
  %a = memref.subview %m[0, 0] [%one, 2] [1, 1] : memref<4x4xi8> to !row
  %b = memref.subview %m[0, 0] [%one, 2] [2, 1] : memref<4x4xi8> to !sparseRow
  memref.copy %a, %b : !row to !sparseRow
  return
}
