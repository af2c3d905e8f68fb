// RUN: mlir-opt %s --pass-pipeline='builtin.module(mlprogram-pipeline-globals)'
// ENTRY: g3
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A store is forwarded past a loop in which a call writes the global.

module {
  ml_program.global public mutable @global0(dense<0> : tensor<i32>) : tensor<i32>
  func.func @g2() {
    %cst = arith.constant dense<1> : tensor<i32>
    ml_program.global_store @global0 = %cst : tensor<i32>
    return
  }
  func.func @g3() -> tensor<i32> {
    %cst = arith.constant dense<0> : tensor<i32>
    ml_program.global_store @global0 = %cst : tensor<i32>
    %c1_i32 = arith.constant 1 : i32
    %c2_i32 = arith.constant 2 : i32
    scf.for %arg0 = %c1_i32 to %c2_i32 step %c1_i32  : i32 {
      func.call @g2() : () -> ()
    }
    %global0 = ml_program.global_load @global0 : tensor<i32>
    return %global0 : tensor<i32>
  }
}
