// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-arith-to-apfloat)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// The bits of an f64 are extended from i64 to i64.

module {
  func.func @f(%arg0: f64) {
    %0 = arith.mulf %arg0, %arg0 : f64
    return
  }
}
