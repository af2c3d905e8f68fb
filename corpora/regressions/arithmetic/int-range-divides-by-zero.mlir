// RUN: mlir-opt %s --pass-pipeline='builtin.module(int-range-optimizations)'
// EXPECT: crash with mlir-opt 22.1.8
//
// The range analysis itself divides by zero, on a divisor whose overflow flags
// always fail.

module {
  func.func @f(%arg0: i8) {
    %0 = arith.extui %arg0 : i8 to i32
    %c256_i32 = arith.constant 256 : i32
    %1 = arith.subi %0, %c256_i32 overflow<nsw, nuw> : i32
    %2 = arith.divsi %c256_i32, %1 : i32
    return
  }
}
