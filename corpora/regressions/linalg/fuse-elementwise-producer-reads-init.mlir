// RUN: mlir-opt %s --pass-pipeline='builtin.module(linalg-fuse-elementwise-ops)'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A producer that reads its init stays an output of the fused op, where a loop
// of the consumer updates each element several times.

func.func @f(%a: tensor<1x1xi32>, %b: tensor<1x1xi32>, %c: tensor<1x2xi32>) -> tensor<1x2xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%a : tensor<1x1xi32>) outs(%b : tensor<1x1xi32>) {
  ^bb0(%in: i32, %out: i32):
    %sum = arith.addi %in, %out : i32
    linalg.yield %sum : i32
  } -> tensor<1x1xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%0 : tensor<1x1xi32>) outs(%c : tensor<1x2xi32>) {
  ^bb0(%in: i32, %out: i32):
    %sum = arith.addi %in, %out : i32
    linalg.yield %sum : i32
  } -> tensor<1x2xi32>
  return %1 : tensor<1x2xi32>
}
