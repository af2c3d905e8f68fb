// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-math-to-apfloat)'
// EXPECT: crash with mlir-opt 22.1.8
//
// The vector type of math.fma is asked for a scalar's bit width.

module {
  func.func @f(%arg0: vector<1xf32>) {
    %0 = math.fma %arg0, %arg0, %arg0 : vector<1xf32>
    return
  }
}
