// An empty slice whose other dimension does not fit: MLIR's verifier and its
// run-time checks reject it. So a source that has one says nothing, while a
// target may make one.

// RUN: split-file %s %t
// RUN: mlir-assay compare %t/slice.mlir %t/checked.mlir | FileCheck %s
// RUN: mlir-assay compare %t/checked.mlir %t/wider.mlir | FileCheck %s
// CHECK: @f: {{proved|bounded}}

//--- slice.mlir
func.func @f(%m: memref<4x4xi32>, %rows: index) {
  %c0 = arith.constant 0 : index
  %s = memref.subview %m[0, 0] [%rows, %c0] [1, 1] : memref<4x4xi32> to memref<?x?xi32, strided<[4, 1]>>
  return
}

//--- checked.mlir
func.func @f(%m: memref<4x4xi32>, %rows: index) {
  %c4 = arith.constant 4 : index
  %fits = arith.cmpi ule, %rows, %c4 : index
  cf.assert %fits, "out of bounds"
  return
}

//--- wider.mlir
func.func @f(%m: memref<4x4xi32>, %rows: index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %fits = arith.cmpi ule, %rows, %c4 : index
  cf.assert %fits, "out of bounds"
  %more = arith.addi %rows, %c4 : index
  %s = memref.subview %m[0, 0] [%more, %c0] [1, 1] : memref<4x4xi32> to memref<?x?xi32, strided<[4, 1]>>
  return
}
