// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// ENTRY: f
// ARGUMENT: dense<[[11.0]]> : tensor<1x1xf32>
// ARGUMENT: 15.0 : f32
// ARGUMENT: dense<[59.0, 45.0]> : tensor<2xf32>
// EXPECT: miscompile with mlir-opt 22.1.8
//
// An input that is also the initial value is replaced by a reduction's running
// accumulator.

#map = affine_map<(d0, d1, d2) -> (d2)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d1)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<1x1xf32>, %arg1: f32, %arg2: tensor<2xf32>) -> tensor<1x1xf32> {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map1], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg2, %arg0 : tensor<2xf32>, tensor<1x1xf32>) outs(%arg0 : tensor<1x1xf32>) {
    ^bb0(%in: f32, %in_0: f32, %out: f32):
      %1 = arith.subf %arg1, %in_0 : f32
      linalg.yield %1 : f32
    } -> tensor<1x1xf32>
    return %0 : tensor<1x1xf32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.linalg.erase_unnecessary_inputs
    } : !transform.any_op
    transform.yield 
  }
}
