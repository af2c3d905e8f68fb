// RUN: mlir-opt %s --pass-pipeline='builtin.module(arith-expand)'
// ENTRY: f
// ARGUMENT: 1 : i128
// EXPECT: miscompile with mlir-opt 22.1.8
//
// The expansion of floordivsi builds -1 from 64 bits without extending its
// sign.

module {
  func.func @f(%arg0: i128) -> i128 {
    %c-3_i128 = arith.constant -3 : i128
    %0 = arith.floordivsi %arg0, %c-3_i128 : i128
    return %0 : i128
  }
}
