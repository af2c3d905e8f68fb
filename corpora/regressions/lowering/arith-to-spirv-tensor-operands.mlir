// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-arith-to-spirv)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// Arithmetic on tensors becomes SPIR-V arithmetic on arrays, which does not
// exist.

module {
  func.func @f(%arg0: tensor<1xi32>) {
    %0 = arith.addi %arg0, %arg0 : tensor<1xi32>
    return
  }
}
