// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// ENTRY: f
// ARGUMENT: dense<[1, 2]> : vector<2xi4>
// ARGUMENT: 0 : index
// EXPECT: disputed with mlir-opt 22.1.8
//
// Lanes of i4 are read through bytes, so one poison lane spoils its neighbour.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: vector<2xi4>, %arg1: index) -> vector<2xi32> {
    %0 = ub.poison : i4
    %1 = vector.insert %0, %arg0 [%arg1] : i4 into vector<2xi4>
    %2 = arith.extui %1 : vector<2xi4> to vector<2xi32>
    return %2 : vector<2xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.rewrite_narrow_types
    } : !transform.any_op
    transform.yield 
  }
}
