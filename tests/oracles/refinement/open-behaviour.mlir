// What an op leaves open, or rules out without its verifier, accuses no pass.

// RUN: %exits 0,3 mlir-assay check %s -p expand-realloc,convert-tensor-to-linalg,canonicalize | FileCheck %s

// CHECK: @mayGrow: {{proved|bounded|tested}}
func.func @mayGrow(%m: memref<?xi32>) -> memref<3xi32> {
  %r = memref.realloc %m : memref<?xi32> to memref<3xi32>
  return %r : memref<3xi32>
}

// CHECK: @padWrites: unsupported{{.*}}whose region writes memory
func.func @padWrites(%x: i32, %t: tensor<2xi32>, %m: memref<i32>) {
  %padded = tensor.pad %t low[0] high[0] {
  ^bb0(%i: index):
    memref.store %x, %m[] : memref<i32>
    tensor.yield %x : i32
  } : tensor<2xi32> to tensor<2xi32>
  return
}

// CHECK: @assumes: proved
func.func @assumes(%w: !shape.witness) {
  shape.assuming %w {
  }
  return
}
