// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
// ENTRY: f
// ARGUMENT: dense<(-0.0, 1.0)> : tensor<complex<f32>>
// EXPECT: miscompile with mlir-opt 22.1.8
//
// (a + b) - b folds to a for complex floats without fast-math flags.

module {
  func.func @f(%arg0: complex<f32>) -> complex<f32> {
    %0 = complex.add %arg0, %arg0 : complex<f32>
    %1 = complex.sub %0, %arg0 : complex<f32>
    return %1 : complex<f32>
  }
}
