// RUN: mlir-opt %s --pass-pipeline='builtin.module(arith-expand{include-f4e2m1=true})'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A truncation to f4E2M1FN uses extf to bring a wider operand to f32.

module {
  func.func @f(%arg0: vector<1xf64>) {
    %0 = arith.truncf %arg0 : vector<1xf64> to vector<1xf4E2M1FN>
    return
  }
}
