// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-for-loop-range-folding)'
// ENTRY: f
// ARGUMENT: 1 : i32
// ARGUMENT: -1 : i32
// EXPECT: disputed with mlir-opt 22.1.8
//
// An addition moves into the bounds, where it overflows and decides the trip
// count; in the body its result was harmless.

module {
  func.func @f(%arg0: i32, %arg1: i32) {
    %c1_i32 = arith.constant 1 : i32
    scf.for %arg2 = %arg1 to %arg0 step %c1_i32  : i32 {
      %0 = arith.addi %arg2, %arg0 overflow<nuw> : i32
    }
    return
  }
}
