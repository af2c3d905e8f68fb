// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-scf-to-spirv)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// The scf.yield of a loop over i64 is erased although the loop stays.

module {
  func.func @f() {
    %c0_i64 = arith.constant 0 : i64
    %c1_i64 = arith.constant 1 : i64
    scf.for %arg0 = %c0_i64 to %c0_i64 step %c1_i64  : i64 {
    }
    return
  }
}
