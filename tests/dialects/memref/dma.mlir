// A DMA that verifies but is malformed raises no alarm.

// RUN: split-file %s %t

// RUN: not mlir-assay check %t/no-index.mlir -p cse 2>&1 | FileCheck %s --check-prefix=INDEX
// INDEX: the source is invalid: {{.*}}one index for each dimension

// RUN: not mlir-assay check %t/shared-tag.mlir -p cse | FileCheck %s --check-prefix=SHARED
// SHARED: a DMA whose tag is its source or destination
// SHARED: total: 1 unsupported{{$}}

// RUN: not mlir-assay check %t/tag-outside.mlir -p cse | FileCheck %s --check-prefix=OUTSIDE
// OUTSIDE: total: 4 undefined{{$}}

//--- no-index.mlir
func.func @f(%from: memref<1xi32>, %to: memref<1xi32, 1>, %tag: memref<1xi32>) {
  %c1 = arith.constant 1 : index
  affine.for %i = 0 to 1 {
    affine.dma_start %from[], %to[0], %tag[0], %c1 : memref<1xi32>, memref<1xi32, 1>, memref<1xi32>
    affine.dma_wait %tag[0], %c1 : memref<1xi32>
  }
  %dead = arith.constant 7 : index
  return
}

//--- shared-tag.mlir
func.func @f(%from: memref<1xi32>, %to: memref<1xi32, 1>) {
  %c1 = arith.constant 1 : index
  affine.for %i = 0 to 1 {
    affine.dma_start %from[0], %to[0], %from[0], %c1 : memref<1xi32>, memref<1xi32, 1>, memref<1xi32>
    affine.dma_wait %from[0], %c1 : memref<1xi32>
  }
  %dead = arith.constant 7 : index
  return
}

//--- tag-outside.mlir
func.func @affineStart(%from: memref<1xi32>, %to: memref<1xi32, 1>, %tag: memref<1xi32>) {
  %c1 = arith.constant 1 : index
  affine.dma_start %from[0], %to[0], %tag[1], %c1 : memref<1xi32>, memref<1xi32, 1>, memref<1xi32>
  %dead = arith.constant 7 : index
  return
}
func.func @affineWait(%tag: memref<1xi32>) {
  %c1 = arith.constant 1 : index
  affine.dma_wait %tag[1], %c1 : memref<1xi32>
  %dead = arith.constant 7 : index
  return
}
func.func @memrefStart(%from: memref<1xi32>, %to: memref<1xi32, 1>, %tag: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.dma_start %from[%c0], %to[%c0], %c1, %tag[%c1] : memref<1xi32>, memref<1xi32, 1>, memref<1xi32>
  %dead = arith.constant 7 : index
  return
}
func.func @memrefWait(%tag: memref<1xi32>) {
  %c1 = arith.constant 1 : index
  memref.dma_wait %tag[%c1], %c1 : memref<1xi32>
  %dead = arith.constant 7 : index
  return
}
