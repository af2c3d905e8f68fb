// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// ASSAY: allow-reassociation
// ENTRY: f
// ARGUMENT: dense<1> : tensor<i8>
// ARGUMENT: dense<[11, 12, 13, 14, 15, 16]> : tensor<6xi8>
// ARGUMENT: dense<[[21, 22, 23]]> : tensor<1x3xi32>
// EXPECT: miscompile with mlir-opt 22.1.8
//
// With use_scaling_algorithm, the partial result is shaped and indexed with
// its new dimension in different places.

#map = affine_map<(d0, d1, d2) -> ()>
#map1 = affine_map<(d0, d1, d2) -> (d2)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<i8>, %arg1: tensor<6xi8>, %arg2: tensor<1x3xi32>) -> tensor<1x3xi32> {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0, %arg1 : tensor<i8>, tensor<6xi8>) outs(%arg2 : tensor<1x3xi32>) attrs =  {root} {
    ^bb0(%in: i8, %in_0: i8, %out: i32):
      %1 = arith.extsi %in_0 : i8 to i32
      %2 = arith.addi %out, %1 : i32
      linalg.yield %2 : i32
    } -> tensor<1x3xi32>
    return %0 : tensor<1x3xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {root} in %arg0 : (!transform.any_op) -> !transform.any_op
    %init_or_alloc_op, %fill_op, %split_linalg_op, %combining_linalg_op = transform.structured.split_reduction %0 {split_factor = 2 : i64, use_scaling_algorithm} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield 
  }
}
