// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: disputed with mlir-opt 22.1.8
//
// The fill that initialises the accumulator is fused inside the reduction loop
// and resets it on every step. The header leaves this legality check to the
// caller.
// See llvm/llvm-project#58398

func.func @f(%a: tensor<2x4xi32>, %b: tensor<4x2xi32>, %init: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %zero = arith.constant 0 : i32
  %z = linalg.fill ins(%zero : i32) outs(%init : tensor<2x2xi32>) -> tensor<2x2xi32>
  %r = linalg.matmul ins(%a, %b : tensor<2x4xi32>, tensor<4x2xi32>) outs(%z : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %t, %l:2 = transform.structured.fuse %op tile_sizes [1, 0, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
