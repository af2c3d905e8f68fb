// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-xegpu)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// Transfers and contractions are rewritten inside their vector.mask, which may
// hold only one maskable op.

module {
  func.func @f(%arg0: memref<1x1xi32>, %arg1: vector<1xi1>, %arg2: i32) -> vector<1xi32> {
    %c0 = arith.constant 0 : index
    %0 = vector.mask %arg1 { vector.transfer_read %arg0[%c0, %c0], %arg2 : memref<1x1xi32>, vector<1xi32> } : vector<1xi1> -> vector<1xi32>
    return %0 : vector<1xi32>
  }
}
