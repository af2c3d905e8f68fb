// RUN: mlir-opt %s --pass-pipeline='builtin.module(arith-expand{include-f4e2m1=true})'
// ENTRY: f
// ARGUMENT: dense<[-0.0, 1.0]> : vector<2xf32>
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A truncation to f4E2M1FN loses the sign of zero.

module {
  func.func @f(%arg0: vector<2xf32>) -> vector<2xf4E2M1FN> {
    %0 = arith.truncf %arg0 : vector<2xf32> to vector<2xf4E2M1FN>
    return %0 : vector<2xf4E2M1FN>
  }
}
