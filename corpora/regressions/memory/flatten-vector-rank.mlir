// RUN: mlir-opt %s --pass-pipeline='builtin.module(flatten-memref)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// The buffer is flattened under an access whose vector has several dimensions.

module {
  func.func @f(%arg0: memref<1x1xi32>, %arg1: index) -> vector<1x1xi32> {
    %c0 = arith.constant 0 : index
    %0 = vector.load %arg0[%c0, %arg1] : memref<1x1xi32>, vector<1x1xi32>
    return %0 : vector<1x1xi32>
  }
}
