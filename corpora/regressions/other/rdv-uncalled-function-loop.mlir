// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)'
// EXPECT: crash with mlir-opt 22.1.8
//
// The pass crashes on an uncalled private function whose loop makes an
// external call.

module {
  func.func private @external1(i32) -> i32
  func.func private @g2(%arg0: i32, %arg1: index) {
    %c1 = arith.constant 1 : index
    %c0_i32 = arith.constant 0 : i32
    %0 = scf.for %arg2 = %c1 to %arg1 step %c1 iter_args(%arg3 = %c0_i32) -> (i32) {
      %1 = func.call @external1(%arg0) : (i32) -> i32
      scf.yield %arg0 : i32
    }
    return
  }
}
