// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A dynamic untiled dimension of a pack's source gives a slice whose type does
// not fit.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<1x?x?xi32>, %arg1: index, %arg2: tensor<1x1x1x?xi32>) -> tensor<1x1x1x?xi32> {
    %pack = linalg.pack %arg0 inner_dims_pos = [1] inner_tiles = [%arg1] into %arg2 : tensor<1x?x?xi32> -> tensor<1x1x1x?xi32>
    return %pack : tensor<1x1x1x?xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.linalg.decompose_pack_unpack
    } : !transform.any_op
    transform.yield 
  }
}
