// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A bitcast of a truncation to floats becomes an arith.trunci with a float
// result.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: vector<1xi64>) -> vector<1xf32> {
    %0 = arith.trunci %arg0 : vector<1xi64> to vector<1xi32>
    %1 = vector.bitcast %0 : vector<1xi32> to vector<1xf32>
    return %1 : vector<1xf32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.rewrite_narrow_types
    } : !transform.any_op
    transform.yield 
  }
}
