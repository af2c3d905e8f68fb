// RUN: mlir-opt %s --pass-pipeline='builtin.module(buffer-deallocation-pipeline)'
// ENTRY: f
// ARGUMENT: dense<[[28]]> : tensor<1x1xi32>
// ARGUMENT: false
// EXPECT: miscompile with mlir-opt 22.1.8
//
// Aliasing is tested by aligned pointers, which memref.view shifts, so a
// returned view is freed.

module {
  func.func @f(%arg0: memref<1x1xi32>, %arg1: i1) -> memref<1x1xi32> {
    %alloc = memref.alloc() : memref<8xi8>
    %c4 = arith.constant 4 : index
    %view = memref.view %alloc[%c4][] : memref<8xi8> to memref<1x1xi32>
    %0 = scf.if %arg1 -> (memref<1x1xi32>) {
      scf.yield %arg0 : memref<1x1xi32>
    } else {
      scf.yield %view : memref<1x1xi32>
    }
    return %0 : memref<1x1xi32>
  }
}
