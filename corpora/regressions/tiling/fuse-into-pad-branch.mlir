// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: crash with mlir-opt 22.1.8
//
// Fusing a producer whose slice lies in the scf.if of a tiled pad leaves a
// broken operand.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<1x4x7xf32>, %arg1: tensor<1x2x4xf32>, %arg2: tensor<1x1x4xf32>) -> tensor<1x2x4xf32> {
    %0 = linalg.conv_3d {producer} ins(%arg0, %arg2 : tensor<1x4x7xf32>, tensor<1x1x4xf32>) outs(%arg1 : tensor<1x2x4xf32>) -> tensor<1x2x4xf32>
    %cst = arith.constant 0.000000e+00 : f32
    %padded = tensor.pad %0 low[1, 2, 0] high[0, 0, 0] {
    ^bb0(%arg3: index, %arg4: index, %arg5: index):
      tensor.yield %cst : f32
    } {root} : tensor<1x2x4xf32> to tensor<2x4x4xf32>
    return %0 : tensor<1x2x4xf32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {root} in %arg0 : (!transform.any_op) -> !transform.any_op
    %tiled_op, %forall_op = transform.structured.tile_using_forall %0 num_threads [0, 0, 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %1 = transform.structured.match attributes {producer} in %arg0 : (!transform.any_op) -> !transform.any_op
    %fused_op, %new_containing_op = transform.structured.fuse_into_containing_op %1 into %forall_op : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
}
