// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: disputed with mlir-opt 22.1.8
//
// An unpack with permuted outer dimensions that are not all one is rewritten
// instead of declined.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<3x1x2x2xi32>, %arg1: tensor<3x3x1xi32>) -> tensor<3x3x1xi32> {
    %unpack = linalg.unpack %arg0 outer_dims_perm = [1, 2, 0] inner_dims_pos = [0] inner_tiles = [2] into %arg1 : tensor<3x1x2x2xi32> -> tensor<3x3x1xi32>
    return %unpack : tensor<3x3x1xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.linalg.decompose_pack_unpack
    } : !transform.any_op
    transform.yield 
  }
}
