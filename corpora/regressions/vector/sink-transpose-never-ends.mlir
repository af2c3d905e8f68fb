// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: hang with mlir-opt 22.1.8
//
// Transposes are made without end around an fma of a constant and its
// transpose.

module attributes {transform.with_named_sequence} {
  func.func @f() -> vector<1x1xf32> {
    %cst = arith.constant dense<0.000000e+00> : vector<1x1xf32>
    %0 = vector.transpose %cst, [1, 0] : vector<1x1xf32> to vector<1x1xf32>
    %1 = vector.fma %cst, %0, %cst : vector<1x1xf32>
    return %1 : vector<1x1xf32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.sink_ops
    } : !transform.any_op
    transform.yield 
  }
}
