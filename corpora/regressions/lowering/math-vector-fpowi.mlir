// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-math-to-llvm)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A vector fpowi becomes llvm.intr.powi, which takes no vector as its exponent.

module {
  func.func @f(%arg0: vector<1xf32>, %arg1: vector<1xi32>) {
    %0 = math.fpowi %arg0, %arg1 : vector<1xf32>, vector<1xi32>
    return
  }
}
