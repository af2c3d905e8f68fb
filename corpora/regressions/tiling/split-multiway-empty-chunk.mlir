// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: crash with mlir-opt 22.1.8
//
// A target size above the loop's gives a chunk of size zero, and splitting
// that off crashes.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: i32, %arg1: tensor<2xi32>) -> tensor<2xi32> {
    %0 = linalg.fill {root} ins(%arg0 : i32) outs(%arg1 : tensor<2xi32>) -> tensor<2xi32>
    return %0 : tensor<2xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {root} in %arg0 : (!transform.any_op) -> !transform.any_op
    %tile_sizes, %chunk_sizes = transform.structured.continuous_tile_sizes %0 {dimension = 0 : i64, target_size = 3 : i64} : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.split %0 after %chunk_sizes {dimension = 0 : i64, multiway} : !transform.any_op, !transform.any_op
    transform.yield
  }
}
