// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-llvm)'
// ENTRY: f
// ARGUMENT: dense<[1, 2]> : tensor<2xi4>
// EXPECT: disputed with mlir-opt 22.1.8
//
// A vector of i4 is loaded packed, although its memref keeps one element a
// byte.

module {
  func.func @f(%arg0: memref<2xi4>) -> vector<2xi4> {
    %c0 = arith.constant 0 : index
    %c0_i4 = arith.constant 0 : i4
    %0 = vector.transfer_read %arg0[%c0], %c0_i4 {in_bounds = [true]} : memref<2xi4>, vector<2xi4>
    return %0 : vector<2xi4>
  }
}
