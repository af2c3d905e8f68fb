// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: crash with mlir-opt 22.1.8
//
// The pattern crashes where the contraction's destination is a block argument.

#map = affine_map<(d0, d1, d2) -> ()>
#map1 = affine_map<(d0, d1, d2) -> (d2)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<1x1xi32>, %arg1: tensor<i8>, %arg2: tensor<1xi8>) -> tensor<1x1xi32> {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg1, %arg2 : tensor<i8>, tensor<1xi8>) outs(%arg0 : tensor<1x1xi32>) {
    ^bb0(%in: i8, %in_0: i8, %out: i32):
      %2 = arith.extui %in : i8 to i32
      %3 = arith.extui %in_0 : i8 to i32
      %4 = arith.muli %2, %3 : i32
      %5 = arith.addi %out, %4 : i32
      linalg.yield %5 : i32
    } -> tensor<1x1xi32>
    %1 = linalg.add ins(%0, %arg0 : tensor<1x1xi32>, tensor<1x1xi32>) outs(%arg0 : tensor<1x1xi32>) -> tensor<1x1xi32>
    return %1 : tensor<1x1xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.linalg.fold_add_into_dest
    } : !transform.any_op
    transform.yield 
  }
}
