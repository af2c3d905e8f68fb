// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// ASSAY: allow-reassociation
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// The tensor of partial results is created without its dynamic sizes.

#map = affine_map<(d0, d1, d2, d3) -> (d2)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d3, d1, d0)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<3xi32>, %arg1: tensor<1x?x?xi32>, %arg2: i32) {
    %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "reduction", "parallel"]} ins(%arg0 : tensor<3xi32>) outs(%arg1 : tensor<1x?x?xi32>) attrs =  {root} {
    ^bb0(%in: i32, %out: i32):
      %1 = arith.addi %out, %arg2 : i32
      linalg.yield %1 : i32
    } -> tensor<1x?x?xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {root} in %arg0 : (!transform.any_op) -> !transform.any_op
    %init_or_alloc_op, %fill_op, %split_linalg_op, %combining_linalg_op = transform.structured.split_reduction %0 {split_factor = 3 : i64} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield 
  }
}
