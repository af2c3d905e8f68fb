// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// ENTRY: f
// ARGUMENT: 1 : i32
// ARGUMENT: dense<[[[[59]]]]> : tensor<1x1x1x1xi32>
// ARGUMENT: dense<[[[[21], [22]]]]> : tensor<1x1x2x1xi32>
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A producer with later users is returned from the loop, although its tiles do
// not cover it.

#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d0, d2, d1 * 2, d3)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: i32, %arg1: tensor<1x1x1x1xi32>, %arg2: tensor<1x1x2x1xi32>) -> tensor<1x1x2x1xi32> {
    %0 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%arg2 : tensor<1x1x2x1xi32>) attrs =  {producer} {
    ^bb0(%out: i32):
      linalg.yield %arg0 : i32
    } -> tensor<1x1x2x1xi32>
    %1 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%0 : tensor<1x1x2x1xi32>) outs(%arg1 : tensor<1x1x1x1xi32>) attrs =  {root} {
    ^bb0(%in: i32, %out: i32):
      linalg.yield %arg0 : i32
    } -> tensor<1x1x1x1xi32>
    return %0 : tensor<1x1x2x1xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {root} in %arg0 : (!transform.any_op) -> !transform.any_op
    %tiled_op, %forall_op = transform.structured.tile_using_forall %0 tile_sizes [0, 1, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %1 = transform.structured.match attributes {producer} in %arg0 : (!transform.any_op) -> !transform.any_op
    %fused_op, %new_containing_op = transform.structured.fuse_into_containing_op %1 into %forall_op : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
}
