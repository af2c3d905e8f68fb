// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// Tiling an op with a dimension of size zero takes an empty slice of it, which
// the verifier rejects as out of bounds.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<0x0xi32>, %arg1: i32) {
    %padded = tensor.pad %arg0 low[0, 0] high[0, 0] {
    ^bb0(%arg2: index, %arg3: index):
      tensor.yield %arg1 : i32
    } {root} : tensor<0x0xi32> to tensor<0x0xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {root} in %arg0 : (!transform.any_op) -> !transform.any_op
    %tiled_linalg_op, %loops = transform.structured.tile_using_for %0 tile_sizes [1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
}
