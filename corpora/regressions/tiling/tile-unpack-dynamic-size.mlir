// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// ENTRY: f
// ARGUMENT: dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
// ARGUMENT: dense<[11, 12, 13, 14]> : tensor<4xi32>
// ARGUMENT: 0 : index
// EXPECT: miscompile with mlir-opt 22.1.8
//
// With a run-time tile size, a tile that starts inside an inner tile of an
// unpack gets the wrong elements.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<2x2xi32>, %arg1: tensor<4xi32>, %arg2: index) -> tensor<4xi32> {
    %c6 = arith.constant 6 : index
    %0 = arith.remui %arg2, %c6 : index
    %c1 = arith.constant 1 : index
    %1 = arith.addi %0, %c1 {size} : index
    %unpack = linalg.unpack %arg0 inner_dims_pos = [0] inner_tiles = [2] into %arg1 {root} : tensor<2x2xi32> -> tensor<4xi32>
    return %unpack : tensor<4xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {root} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.match attributes {size} in %arg0 : (!transform.any_op) -> !transform.any_op
    %tiled_linalg_op, %loops = transform.structured.tile_using_for %0 tile_sizes [%1] : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
}
