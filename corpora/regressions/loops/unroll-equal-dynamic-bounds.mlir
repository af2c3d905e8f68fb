// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: crash with mlir-opt 22.1.8
//
// Unrolling aborts on a loop whose two bounds are the same dynamic value.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: index) {
    %c1 = arith.constant 1 : index
    scf.for %arg1 = %arg0 to %arg0 step %c1 {
      %c0 = arith.constant 0 : index
    }
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["scf.for"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %0 {factor = 1 : i64} : !transform.any_op
    transform.yield 
  }
}
