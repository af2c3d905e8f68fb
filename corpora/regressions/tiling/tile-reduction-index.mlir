// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// Partial reduction tiling does not add the tile offset to linalg.index.
// See llvm/llvm-project#188261

func.func @f(%in: tensor<2x6xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
                       iterator_types = ["parallel", "reduction"]}
      ins(%in : tensor<2x6xi32>) outs(%init : tensor<2xi32>) {
  ^bb0(%x: i32, %acc: i32):
    %k = linalg.index 1 : index
    %w = arith.index_cast %k : index to i32
    %p = arith.muli %x, %w : i32
    %s = arith.addi %acc, %p : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %t:4 = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
