// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-xegpu)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A stride of type index is broadcast to the type of a gather's i32 indices.

module {
  func.func @f(%arg0: memref<1x1x1xi32>, %arg1: vector<2xi1>) -> vector<2xi32> {
    %cst = arith.constant dense<[0, 2]> : vector<2xi32>
    %c0 = arith.constant 0 : index
    %0 = vector.gather %arg0[%c0, %c0, %c0] [%cst], %arg1, %cst : memref<1x1x1xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32> into vector<2xi32>
    return %0 : vector<2xi32>
  }
}
