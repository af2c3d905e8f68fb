// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-pipeline-data-transfer))'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// The destination of a DMA is replaced by a local double buffer although it is
// an argument, so the caller never sees the transfer.

func.func @f(%from: memref<12xi32>, %to: memref<1xi32, 1>) {
  %c1 = arith.constant 1 : index
  %tag = memref.alloc() : memref<1xi32>
  affine.for %i = 0 to 4 {
    affine.dma_start %from[%i], %to[0], %tag[0], %c1 : memref<12xi32>, memref<1xi32, 1>, memref<1xi32>
    affine.dma_wait %tag[0], %c1 : memref<1xi32>
  }
  return
}
