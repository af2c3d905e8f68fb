// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: crash with mlir-opt 22.1.8
//
// The rewrites of narrow integers crash on a 0-d vector, which has no last
// dimension.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: vector<i4>) -> vector<i32> {
    %0 = arith.extui %arg0 : vector<i4> to vector<i32>
    return %0 : vector<i32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.rewrite_narrow_types
    } : !transform.any_op
    transform.yield 
  }
}
