// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-scf-to-spirv)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// Arithmetic on i1 gives SPIR-V integer ops, which take no booleans.

module {
  func.func @f(%arg0: i1) {
    %0 = arith.addi %arg0, %arg0 : i1
    return
  }
}
