// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-xegpu)'
// EXPECT: crash with mlir-opt 22.1.8
//
// A transfer of a vector of rank 0 crashes the conversion.

module {
  func.func @f(%arg0: memref<1x1xi32>, %arg1: vector<i32>) {
    %c0 = arith.constant 0 : index
    vector.transfer_write %arg1, %arg0[%c0, %c0] : vector<i32>, memref<1x1xi32>
    return
  }
}
