// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-math-to-apfloat)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// The bits of an f64 are extended from i64 to i64.

module {
  func.func @f() {
    %cst = arith.constant 0.000000e+00 : f64
    %0 = math.absf %cst : f64
    return
  }
}
