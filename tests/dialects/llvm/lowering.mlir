// A memref matches its descriptor only where LLVM spaces the elements alike.

// RUN: mlir-assay check %s -p convert-to-llvm 2>&1 | FileCheck %s

// CHECK: @booleans: proved
// CHECK: @wide: unsupported

func.func @booleans(%buffer: memref<2xi1>) -> i1 {
  %one = arith.constant 1 : index
  %r = memref.load %buffer[%one] : memref<2xi1>
  return %r : i1
}

func.func @wide(%buffer: memref<2xi65>) -> i65 {
  %one = arith.constant 1 : index
  %r = memref.load %buffer[%one] : memref<2xi65>
  return %r : i65
}
