// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// Tiling an unpack with an empty dimension takes a slice that has elements
// from an empty source.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<0x2x2x2xi32>, %arg1: tensor<0x3xi32>) {
    %unpack = linalg.unpack %arg0 inner_dims_pos = [1, 0] inner_tiles = [2, 2] into %arg1 {root} : tensor<0x2x2x2xi32> -> tensor<0x3xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {root} in %arg0 : (!transform.any_op) -> !transform.any_op
    %tiled_linalg_op, %loops = transform.structured.tile_using_for %0 tile_sizes [0, 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
}
