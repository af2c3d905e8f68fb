// RUN: mlir-assay run %s --entry reverse --arg '[1, 2, 3, 4]' | FileCheck %s --check-prefix REVERSE
// RUN: mlir-assay run %s --entry total --arg '[1, 2, 3, 4]' | FileCheck %s --check-prefix TOTAL
// RUN: mlir-opt %s -gpu-kernel-outlining | mlir-assay run - --entry reverse --arg '[1, 2, 3, 4]' \
// RUN:   | FileCheck %s --check-prefix REVERSE
// RUN: sed '/^ *gpu.barrier/d' %s | %exits 3 mlir-assay run - --entry reverse --arg 1 2>&1 \
// RUN:   | FileCheck %s --check-prefix RACE

// REVERSE: [4, 3, 2, 1]
// RACE: undefined: data race
func.func @reverse(%m: memref<4xi32>) -> memref<4xi32> {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1)
             workgroup(%shared : memref<4xi32, #gpu.address_space<workgroup>>) {
    %x = memref.load %m[%tx] : memref<4xi32>
    memref.store %x, %shared[%tx] : memref<4xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %other = arith.subi %c3, %tx : index
    %y = memref.load %shared[%other] : memref<4xi32, #gpu.address_space<workgroup>>
    memref.store %y, %m[%tx] : memref<4xi32>
    gpu.terminator
  }
  return %m : memref<4xi32>
}

// A reduction spans one workgroup.
// TOTAL: [3, 3, 7, 7]
func.func @total(%m: memref<4xi32>) -> memref<4xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    %i = gpu.global_id x
    %x = memref.load %m[%i] : memref<4xi32>
    %sum = gpu.all_reduce add %x uniform {} : (i32) -> i32
    memref.store %sum, %m[%i] : memref<4xi32>
    gpu.terminator
  }
  return %m : memref<4xi32>
}
