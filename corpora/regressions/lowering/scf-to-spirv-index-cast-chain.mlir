// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-scf-to-spirv)'
// EXPECT: crash with mlir-opt 22.1.8
//
// On casts from i8 through index and back, a type without a bit width is asked
// for one.

module {
  func.func @f() {
    %c0_i8 = arith.constant 0 : i8
    %0 = arith.index_castui %c0_i8 : i8 to index
    %1 = arith.index_castui %0 : index to i8
    %2 = arith.extui %1 : i8 to i32
    %3 = arith.extui %2 : i32 to i64
    return
  }
}
