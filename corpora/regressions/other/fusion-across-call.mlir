// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-fusion{mode=producer}))'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A call that writes the produced buffer inside the producer loop is ignored
// when the consumer is fused.
// See llvm/llvm-project#211591

func.func private @bump(%t: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %x = memref.load %t[%c0] : memref<4xi32>
  %y = arith.addi %x, %x : i32
  memref.store %y, %t[%c0] : memref<4xi32>
  return
}
func.func @f(%in: memref<4xi32>, %t: memref<4xi32>, %out: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    %x = affine.load %in[%i] : memref<4xi32>
    affine.store %x, %t[%i] : memref<4xi32>
    func.call @bump(%t) : (memref<4xi32>) -> ()
  }
  affine.for %i = 0 to 4 {
    %x = affine.load %t[%i] : memref<4xi32>
    affine.store %x, %out[%i] : memref<4xi32>
  }
  return
}
