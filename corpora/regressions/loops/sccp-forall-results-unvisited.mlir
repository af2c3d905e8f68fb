// RUN: mlir-opt %s --pass-pipeline='builtin.module(sccp)'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// Beside a result of scf.forall, a yield's other operands are ignored, so a
// varying value becomes constant.

module {
  func.func @f(%arg0: tensor<1xi32>, %arg1: i32) -> i32 {
    %0 = scf.forall (%arg2) in (0) shared_outs(%arg3 = %arg0) -> (tensor<1xi32>) {
      scf.forall.in_parallel {
      }
    }
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c0_i32 = arith.constant 0 : i32
    %1:2 = scf.for %arg2 = %c0 to %c1 step %c1 iter_args(%arg3 = %arg0, %arg4 = %c0_i32) -> (tensor<1xi32>, i32) {
      scf.yield %0, %arg1 : tensor<1xi32>, i32
    }
    return %1#1 : i32
  }
}
