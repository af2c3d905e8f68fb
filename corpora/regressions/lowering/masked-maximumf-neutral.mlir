// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-llvm)'
// ENTRY: f
// ARGUMENT: dense<[-4.0, 0.0]> : vector<2xf32>
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A masked maximumf reduction fills its masked-off lanes with the negative
// number nearest to zero.

module {
  func.func @f(%arg0: vector<2xf32>) -> f32 {
    %cst = arith.constant dense<[true, false]> : vector<2xi1>
    %0 = vector.mask %cst { vector.reduction <maximumf>, %arg0 : vector<2xf32> into f32 } : vector<2xi1> -> f32
    return %0 : f32
  }
}
