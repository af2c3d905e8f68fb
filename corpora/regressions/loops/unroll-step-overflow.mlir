// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// ENTRY: f
// ARGUMENT: 1 : i32
// EXPECT: miscompile with mlir-opt 22.1.8
//
// The unrolled step and bound of an scf.for overflow, and the loop is dropped.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: i32) -> i32 {
    %c1073741824_i32 = arith.constant 1073741824 : i32
    %c-1879048192_i32 = arith.constant -1879048192 : i32
    %0 = scf.for unsigned %arg1 = %c1073741824_i32 to %c-1879048192_i32 step %c1073741824_i32 iter_args(%arg2 = %c1073741824_i32) -> (i32)  : i32 {
      %1 = arith.addi %arg0, %arg0 : i32
      scf.yield %1 : i32
    } {subject}
    return %0 : i32
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {subject} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %0 {factor = 2 : i64} : !transform.any_op
    transform.yield 
  }
}
