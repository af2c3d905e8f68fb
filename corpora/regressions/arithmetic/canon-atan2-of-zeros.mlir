// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
// EXPECT: disputed with mlir-opt 22.1.8
//
// atan2(0, 0) folds to NaN, where the lowered op gives 0.

module {
  func.func @f() -> f32 {
    %cst = arith.constant 0.000000e+00 : f32
    %0 = math.atan2 %cst, %cst : f32
    return %0 : f32
  }
}
