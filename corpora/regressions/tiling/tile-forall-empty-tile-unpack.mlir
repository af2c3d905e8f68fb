// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// ENTRY: f
// ARGUMENT: dense<[[[[[[1, 2], [3, 4]], [[5, 6], [7, 8]]], [[[9, 10], [11, 12]], [[13, 14], [15, 16]]]]]]> : tensor<1x1x2x2x2x2xi32>
// ARGUMENT: dense<[[[11, 12, 13], [14, 15, 16]]]> : tensor<1x2x3xi32>
// EXPECT: disputed with mlir-opt 22.1.8
//
// A thread with an empty tile of an unpack takes a slice past the end of the
// source, and uses none of it.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<1x1x2x2x2x2xi32>, %arg1: tensor<1x2x3xi32>) {
    %unpack = linalg.unpack %arg0 inner_dims_pos = [0, 2, 1] inner_tiles = [2, 2, 2] into %arg1 {root} : tensor<1x1x2x2x2x2xi32> -> tensor<1x2x3xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {root} in %arg0 : (!transform.any_op) -> !transform.any_op
    %tiled_op, %forall_op = transform.structured.tile_using_forall %0 num_threads [0, 4, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
}
