// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-llvm)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A masked reduction of indices hands its unconverted operands to the
// intrinsic.

module {
  func.func @f(%arg0: index, %arg1: vector<1xindex>, %arg2: vector<1xi1>) -> index {
    %0 = vector.mask %arg2 { vector.reduction <minsi>, %arg1, %arg0 : vector<1xindex> into index } : vector<1xi1> -> index
    return %0 : index
  }
}
