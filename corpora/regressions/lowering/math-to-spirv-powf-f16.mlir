// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-math-to-spirv)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// When f16 is widened to f32, the NaN constant of powf keeps its f16 value.

module {
  func.func @f(%arg0: f16) {
    %cst = arith.constant 0.000000e+00 : f16
    %0 = math.powf %arg0, %cst : f16
    return
  }
}
