// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// ENTRY: f
// ARGUMENT: dense<[[[1, 2, 3], [4, 5, 6]], [[7, 8, 9], [10, 11, 12]], [[13, 14, 15], [16, 17, 18]]]> : tensor<3x2x3xi32>
// ARGUMENT: dense<[-2147483648]> : tensor<1xi32>
// ARGUMENT: dense<[[[21, 22, 23]], [[24, 25, 26]], [[27, 28, 29]]]> : tensor<3x1x3xi32>
// ARGUMENT: 31 : i32
// EXPECT: disputed with mlir-opt 22.1.8
//
// An input that is larger than its window needs gets negative padding.

#map = affine_map<(d0, d1, d2, d3) -> (d0, d1 + d3, d2)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d3)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<?x2x?xi32>, %arg1: tensor<?xi32>, %arg2: tensor<?x?x?xi32>, %arg3: i32) {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%arg0, %arg1 : tensor<?x2x?xi32>, tensor<?xi32>) outs(%arg2 : tensor<?x?x?xi32>) attrs =  {root} {
    ^bb0(%in: i32, %in_0: i32, %out: i32):
      linalg.yield %arg3 : i32
    } -> tensor<?x?x?xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {root} in %arg0 : (!transform.any_op) -> !transform.any_op
    %padded, %pad = transform.structured.pad_tiling_interface %0 to : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
}
