// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-math-to-llvm)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// isnan and isfinite of a vector of rank 2 hand an array to is.fpclass.

module {
  func.func @f() {
    %cst = arith.constant dense<0.000000e+00> : vector<1x1xf32>
    %0 = math.isfinite %cst : vector<1x1xf32>
    return
  }
}
