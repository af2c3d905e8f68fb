// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// ASSAY: allow-reassociation
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// The partial result takes a dynamic size from an input where the output's is
// static, so the merge does not verify.

#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d0, d2, d1)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<1x1x1xi32>, %arg1: tensor<?x1x1x?xi32>, %arg2: i32) {
    %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%arg1 : tensor<?x1x1x?xi32>) outs(%arg0 : tensor<1x1x1xi32>) attrs =  {root} {
    ^bb0(%in: i32, %out: i32):
      %1 = arith.addi %out, %arg2 : i32
      linalg.yield %1 : i32
    } -> tensor<1x1x1xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {root} in %arg0 : (!transform.any_op) -> !transform.any_op
    %fill_op, %split_op, %combining_op, %for_op = transform.structured.tile_reduction_using_for %0 by tile_sizes = [0, 0, 0, 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield 
  }
}
