// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// ENTRY: f
// ARGUMENT: 1 : i32
// ARGUMENT: dense<[11, 12, 13, 14, 15, 16, 17]> : tensor<7xi32>
// ARGUMENT: dense<[[21, 22], [23, 24], [25, 26], [27, 28]]> : tensor<4x2xi32>
// EXPECT: disputed with mlir-opt 22.1.8
//
// A thread with an empty tile of a pack takes a slice of negative size.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: i32, %arg1: tensor<7xi32>, %arg2: tensor<4x2xi32>) {
    %pack = linalg.pack %arg1 padding_value(%arg0 : i32) inner_dims_pos = [0] inner_tiles = [2] into %arg2 {root} : tensor<7xi32> -> tensor<4x2xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {root} in %arg0 : (!transform.any_op) -> !transform.any_op
    %tiled_op, %forall_op = transform.structured.tile_using_forall %0 num_threads [3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
}
