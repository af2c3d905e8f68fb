// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// Slice sizes assume an increasing map, so a reversed map gets a slice too
// small for the tiled op.
// See llvm/llvm-project#113021

func.func @f(%in: tensor<6xi32>, %init: tensor<6xi32>) -> tensor<6xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (5 - i)>, affine_map<(i) -> (i)>],
                       iterator_types = ["parallel"]}
      ins(%in : tensor<6xi32>) outs(%init : tensor<6xi32>) {
  ^bb0(%x: i32, %o: i32):
    %y = arith.addi %x, %o : i32
    linalg.yield %y : i32
  } -> tensor<6xi32>
  return %r : tensor<6xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %t, %l = transform.structured.tile_using_for %op tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
