// RUN: mlir-opt %s --pass-pipeline='builtin.module(finalize-memref-to-llvm)'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// An unranked descriptor is allocated as unaligned bytes, and pointers are
// stored into it as aligned.

func.func @f(%m: memref<2xi8>, %shape: memref<?xindex>) -> index {
  %any = memref.reshape %m(%shape) : (memref<2xi8>, memref<?xindex>) -> memref<*xi8>
  %r = memref.rank %any : memref<*xi8>
  return %r : index
}
