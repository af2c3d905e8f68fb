// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// ENTRY: f
// ARGUMENT: 1 : i32
// ARGUMENT: dense<[11, 12]> : tensor<2xi32>
// ARGUMENT: dense<[21, 22, 23]> : tensor<3xi32>
// EXPECT: miscompile with mlir-opt 22.1.8
//
// The tiles of an output with a shifted subscript overlap, so the threads
// write the same elements.

#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> (d0 + 1)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: i32, %arg1: tensor<2xi32>, %arg2: tensor<3xi32>) {
    %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel"]} ins(%arg1 : tensor<2xi32>) outs(%arg2 : tensor<3xi32>) attrs =  {root} {
    ^bb0(%in: i32, %out: i32):
      linalg.yield %arg0 : i32
    } -> tensor<3xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {root} in %arg0 : (!transform.any_op) -> !transform.any_op
    %tiled_op, %forall_op = transform.structured.tile_using_forall %0 tile_sizes [1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
}
