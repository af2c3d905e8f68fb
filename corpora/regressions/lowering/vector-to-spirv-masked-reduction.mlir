// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-spirv)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A reduction is expanded inside its vector.mask, which may hold only one op.

module {
  func.func @f(%arg0: vector<2xi32>, %arg1: vector<2xi1>) {
    %0 = vector.mask %arg1 { vector.reduction <mul>, %arg0 : vector<2xi32> into i32 } : vector<2xi1> -> i32
    return
  }
}
