// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-spirv)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A reduction over i1 gives SPIR-V integer ops, which take no booleans.

module {
  func.func @f(%arg0: vector<2xi1>) {
    %0 = vector.reduction <minsi>, %arg0 : vector<2xi1> into i1
    return
  }
}
