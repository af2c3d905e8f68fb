// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-llvm)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A poison index in a shuffle of rows becomes an extractvalue at -1.

module {
  func.func @f(%arg0: vector<1x1x1xindex>, %arg1: vector<2x1x1xindex>) -> vector<2x1x1xindex> {
    %0 = vector.shuffle %arg0, %arg1 [0, -1] : vector<1x1x1xindex>, vector<2x1x1xindex>
    return %0 : vector<2x1x1xindex>
  }
}
