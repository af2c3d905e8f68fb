// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// ASSAY: allow-reassociation
// ENTRY: f
// ARGUMENT: 1 : i32
// ARGUMENT: dense<11> : tensor<i32>
// ARGUMENT: dense<[[21], [22]]> : tensor<2x1xi32>
// EXPECT: miscompile with mlir-opt 22.1.8
//
// With reduction_dims out of order, the partial result is shaped in that order
// and indexed in the order of the loops.

#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> ()>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: i32, %arg1: tensor<i32>, %arg2: tensor<2x1xi32>) {
    %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["reduction", "reduction"]} ins(%arg2 : tensor<2x1xi32>) outs(%arg1 : tensor<i32>) attrs =  {root} {
    ^bb0(%in: i32, %out: i32):
      %1 = arith.addi %arg0, %out : i32
      linalg.yield %1 : i32
    } -> tensor<i32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {root} in %arg0 : (!transform.any_op) -> !transform.any_op
    %fill_op, %split_op, %combining_op, %forall_op = transform.structured.tile_reduction_using_forall %0 reduction_dims = [1, 0] by tile_sizes = [1, 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield 
  }
}
