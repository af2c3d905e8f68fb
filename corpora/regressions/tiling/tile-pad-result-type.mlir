// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A pad is replaced by a value of a more static type, without a cast.

#map = affine_map<(d0, d1) -> (d0, d1)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: i32, %arg1: tensor<1x1xi32>) {
    %cast = tensor.cast %arg1 : tensor<1x1xi32> to tensor<?x?xi32>
    %padded = tensor.pad %cast low[0, 0] high[0, 0] {
    ^bb0(%arg2: index, %arg3: index):
      tensor.yield %arg0 : i32
    } {root} : tensor<?x?xi32> to tensor<?x?xi32>
    %0 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel"]} outs(%padded : tensor<?x?xi32>) {
    ^bb0(%out: i32):
      linalg.yield %arg0 : i32
    } -> tensor<?x?xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {root} in %arg0 : (!transform.any_op) -> !transform.any_op
    %tiled_linalg_op, %loops = transform.structured.tile_using_for %0 tile_sizes [0, 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
}
