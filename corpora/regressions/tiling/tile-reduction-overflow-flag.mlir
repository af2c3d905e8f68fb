// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: disputed with mlir-opt 22.1.8
//
// The reassociated partial sums keep nsw although they can overflow where the
// original order does not.
// See llvm/llvm-project#218538

func.func @f(%in: tensor<4xi8>, %init: tensor<i8>) -> tensor<i8> {
  %r = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
                       iterator_types = ["reduction"]}
      ins(%in : tensor<4xi8>) outs(%init : tensor<i8>) {
  ^bb0(%x: i8, %acc: i8):
    %s = arith.addi %acc, %x overflow<nsw> : i8
    linalg.yield %s : i8
  } -> tensor<i8>
  return %r : tensor<i8>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %t:4 = transform.structured.tile_reduction_using_for %op by tile_sizes = [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
