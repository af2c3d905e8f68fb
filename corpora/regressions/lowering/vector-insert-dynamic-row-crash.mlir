// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-llvm)'
// EXPECT: crash with mlir-opt 22.1.8
//
// The dynamic position of an inserted row is read as a constant.

module {
  func.func @f(%arg0: vector<1xi32>, %arg1: vector<1x1xi32>, %arg2: index) -> vector<1x1xi32> {
    %0 = vector.insert %arg0, %arg1 [%arg2] : vector<1xi32> into vector<1x1xi32>
    return %0 : vector<1x1xi32>
  }
}
