// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
// ENTRY: f
// ARGUMENT: 1099511627776 : i64
// EXPECT: miscompile with mlir-opt 22.1.8
//
// Two truncations are merged under the outer one's nuw flag, which the wider
// operand breaks.

module {
  func.func @f(%arg0: i64) -> i8 {
    %0 = arith.trunci %arg0 : i64 to i32
    %1 = arith.extsi %0 : i32 to i64
    %2 = arith.trunci %1 overflow<nuw> : i64 to i8
    return %2 : i8
  }
}
