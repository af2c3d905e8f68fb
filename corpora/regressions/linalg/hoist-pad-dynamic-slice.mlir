// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: disputed with mlir-opt 22.1.8
//
// Hoisting crashes on the pad of a tile of a dynamic slice.
// Whether it does depends on the state of the heap, so no verdict is required.

#map = affine_map<(d0) -> (d0)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<1xi32>, %arg1: i32, %arg2: index) {
    %extracted_slice = tensor.extract_slice %arg0[0] [%arg2] [1] : tensor<1xi32> to tensor<?xi32>
    %0 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%extracted_slice : tensor<?xi32>) outs(%arg0 : tensor<1xi32>) attrs =  {root} {
    ^bb0(%in: i32, %out: i32):
      linalg.yield %arg1 : i32
    } -> tensor<1xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {root} in %arg0 : (!transform.any_op) -> !transform.any_op
    %tiled_linalg_op, %loops = transform.structured.tile_using_for %0 tile_sizes [1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %padded, %pad, %copy = transform.structured.pad %tiled_linalg_op {nofold_flags = [1, 0]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %1 = transform.get_producer_of_operand %padded[0] : (!transform.any_op) -> !transform.any_op
    %2 = transform.structured.hoist_pad %1 by 1 loops : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}
