// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// Fusing a producer whose second result is the loop's shared output gives the
// loop an output of the first result's type.

#map = affine_map<(d0, d1) -> (d1, d0)>
#map1 = affine_map<(d0, d1) -> (d0, d1)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<1x2xi32>, %arg1: tensor<2x1xi32>, %arg2: i32) {
    %0:2 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel"]} outs(%arg1, %arg0 : tensor<2x1xi32>, tensor<1x2xi32>) attrs =  {producer} {
    ^bb0(%out: i32, %out_0: i32):
      linalg.yield %arg2, %arg2 : i32, i32
    } -> (tensor<2x1xi32>, tensor<1x2xi32>)
    %1 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel"]} outs(%0#1 : tensor<1x2xi32>) attrs =  {root} {
    ^bb0(%out: i32):
      linalg.yield %arg2 : i32
    } -> tensor<1x2xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {root} in %arg0 : (!transform.any_op) -> !transform.any_op
    %tiled_op, %forall_op = transform.structured.tile_using_forall %0 num_threads [0, 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %1 = transform.structured.match attributes {producer} in %arg0 : (!transform.any_op) -> !transform.any_op
    %fused_op, %new_containing_op = transform.structured.fuse_into_containing_op %1 into %forall_op : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
}
