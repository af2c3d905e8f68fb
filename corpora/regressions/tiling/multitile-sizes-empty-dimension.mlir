// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// ENTRY: f
// ARGUMENT: dense<> : tensor<0x2x2x6xi32>
// ARGUMENT: 11 : i32
// EXPECT: disputed with mlir-opt 22.1.8
//
// The computation of the tile sizes divides by zero where the dimension is
// empty.

#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<?x2x2x?xi32>, %arg1: i32) {
    %0 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%arg0 : tensor<?x2x2x?xi32>) attrs =  {root} {
    ^bb0(%out: i32):
      linalg.yield %arg1 : i32
    } -> tensor<?x2x2x?xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {root} in %arg0 : (!transform.any_op) -> !transform.any_op
    %low_size, %high_size, %split_point = transform.structured.multitile_sizes %0 {dimension = 0 : i64, target_size = 2 : i64} : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}
