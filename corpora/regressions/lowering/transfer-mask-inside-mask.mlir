// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-llvm)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// The bounds mask of a transfer is built inside its vector.mask, and replaces
// it or crashes.

module {
  func.func @f(%arg0: memref<2x1xi32>) -> vector<2xi32> {
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %0 = vector.create_mask %c2 : vector<2xi1>
    %c0_i32 = arith.constant 0 : i32
    %1 = vector.mask %0 { vector.transfer_read %arg0[%c0, %c0], %c0_i32 : memref<2x1xi32>, vector<2xi32> } : vector<2xi1> -> vector<2xi32>
    return %1 : vector<2xi32>
  }
}
