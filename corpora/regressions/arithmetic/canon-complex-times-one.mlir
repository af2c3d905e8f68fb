// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
// EXPECT: disputed with mlir-opt 22.1.8
//
// A complex product with (1, 0) folds to its operand, which changes the
// sign of a zero.

module {
  func.func @f(%arg0: complex<f32>) -> i64 {
    %cst = complex.constant [1.000000e+00 : f32, 0.000000e+00 : f32] : complex<f32>
    %0 = complex.mul %arg0, %cst : complex<f32>
    %1 = complex.bitcast %0 : complex<f32> to i64
    return %1 : i64
  }
}
