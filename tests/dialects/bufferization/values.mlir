// RUN: mlir-assay run %s --entry main | FileCheck %s
// RUN: %exits 3 mlir-assay run %s --entry freed | FileCheck %s --check-prefix=FREED

ml_program.global private mutable @state(dense<[1, 2]> : tensor<2xi32>) : tensor<2xi32>

func.func @main() -> (tensor<2xi32>, tensor<2xi32>, memref<2xi32>, i1, i1) {
  %true = arith.constant true
  %new = arith.constant dense<[3, 4]> : tensor<2xi32>
  %old = ml_program.global_load @state : tensor<2xi32>
  ml_program.global_store @state = %new : tensor<2xi32>

  // A tensor keeps what its buffer held at the time.
  // CHECK:      dense<[1, 2]>
  // CHECK-NEXT: dense<[3, 4]>
  // CHECK-NEXT: dense<[3, 4]>
  %original = bufferization.to_buffer %old : tensor<2xi32> to memref<2xi32>
  %buffer = bufferization.clone %original : memref<2xi32> to memref<2xi32>
  %before = bufferization.to_tensor %buffer : memref<2xi32> to tensor<2xi32>
  %now = ml_program.global_load @state : tensor<2xi32>
  %copy = bufferization.alloc_tensor() copy(%now) : tensor<2xi32>
  bufferization.materialize_in_destination %copy in writable %buffer : (tensor<2xi32>, memref<2xi32>) -> ()

  // A retained buffer lives on, and an alias is freed once.
  // CHECK-NEXT: true
  // CHECK-NEXT: false
  %other = memref.alloc() : memref<2xi32>
  %owned:2 = bufferization.dealloc (%buffer, %other, %other : memref<2xi32>, memref<2xi32>, memref<2xi32>)
      if (%true, %true, %true) retain (%buffer, %original : memref<2xi32>, memref<2xi32>)
  return %before, %copy, %buffer, %owned#0, %owned#1 : tensor<2xi32>, tensor<2xi32>, memref<2xi32>, i1, i1
}

// FREED: undefined
func.func @freed() -> i32 {
  %true = arith.constant true
  %buffer = memref.alloc() : memref<i32>
  bufferization.dealloc (%buffer : memref<i32>) if (%true)
  %x = memref.load %buffer[] : memref<i32>
  return %x : i32
}
