// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// ENTRY: f
// ARGUMENT: dense<[6]> : vector<1xi32>
// ARGUMENT: dense<[[11], [12], [13], [14], [15], [16]]> : tensor<6x1xi32>
// ARGUMENT: dense<[[21], [22], [23], [24], [25], [26]]> : vector<6x1xi32>
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A write is forwarded to a read past another write made through a
// memref.transpose.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: vector<1xi32>, %arg1: memref<6x1xi32, strided<[3, 1]>>, %arg2: vector<6x1xi32>) -> vector<6x1xi32> {
    %c0 = arith.constant 0 : index
    vector.transfer_write %arg2, %arg1[%c0, %c0] {in_bounds = [true, true]} : vector<6x1xi32>, memref<6x1xi32, strided<[3, 1]>>
    %transpose = memref.transpose %arg1 (d0, d1) -> (d0, d1) : memref<6x1xi32, strided<[3, 1]>> to memref<6x1xi32, strided<[3, 1]>>
    %subview = memref.subview %transpose[0, 0] [6, 1] [1, 2] : memref<6x1xi32, strided<[3, 1]>> to memref<6x1xi32, strided<[3, 2]>>
    %subview_0 = memref.subview %subview[5, 0] [1, 1] [1, 1] : memref<6x1xi32, strided<[3, 2]>> to memref<1xi32, strided<[3], offset: 15>>
    vector.transfer_write %arg0, %subview_0[%c0] {in_bounds = [true]} : vector<1xi32>, memref<1xi32, strided<[3], offset: 15>>
    %c0_i32 = arith.constant 0 : i32
    %0 = vector.transfer_read %arg1[%c0, %c0], %c0_i32 {in_bounds = [true, true]} : memref<6x1xi32, strided<[3, 1]>>, vector<6x1xi32>
    return %0 : vector<6x1xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    transform.memref.erase_dead_alloc_and_stores %arg0 : (!transform.any_op) -> ()
    transform.yield 
  }
}
