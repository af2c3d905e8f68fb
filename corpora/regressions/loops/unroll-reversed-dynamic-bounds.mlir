// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// ENTRY: f
// ARGUMENT: 0 : index
// EXPECT: miscompile with mlir-opt 22.1.8
//
// The epilogue of an scf.for runs when the upper bound is below the lower.

module attributes {transform.with_named_sequence} {
  func.func @f(%bound: index) -> index {
    %c2 = arith.constant 2 : index
    %r = scf.for %i = %c2 to %bound step %c2 iter_args(%last = %c2) -> (index) {
      %next = arith.addi %last, %c2 : index
      scf.yield %next : index
    }
    return %r : index
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %loop {factor = 2} : !transform.any_op
    transform.yield
  }
}
