// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// ASSAY: allow-reassociation
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// Partial reduction tiling takes every subscript of the output for a plain
// loop.

#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> (0)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: i32, %arg1: tensor<1xi32>) {
    %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["reduction"]} ins(%arg1 : tensor<1xi32>) outs(%arg1 : tensor<1xi32>) attrs =  {root} {
    ^bb0(%in: i32, %out: i32):
      %1 = arith.maxsi %out, %arg0 : i32
      linalg.yield %1 : i32
    } -> tensor<1xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {root} in %arg0 : (!transform.any_op) -> !transform.any_op
    %fill_op, %split_op, %combining_op, %for_op = transform.structured.tile_reduction_using_for %0 by tile_sizes = [1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield 
  }
}
