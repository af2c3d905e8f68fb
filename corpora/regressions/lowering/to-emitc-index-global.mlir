// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-to-emitc)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A global of index becomes an array of size_t, but keeps its initial value's
// type.

module {
  memref.global @global2 : memref<1x1xindex> = dense<0>
}
