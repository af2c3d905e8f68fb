// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-spirv)'
// EXPECT: crash with mlir-opt 22.1.8
//
// A shuffle of a one-element vector with a poison index crashes the conversion.

module {
  func.func @f(%arg0: vector<1xi32>, %arg1: vector<2xi32>) {
    %0 = vector.shuffle %arg1, %arg0 [-1, 0] : vector<2xi32>, vector<1xi32>
    return
  }
}
