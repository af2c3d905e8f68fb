// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: miscompile with faulty-opt 1.0

module attributes {transform.with_named_sequence} {
  func.func @f(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
    %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
        ins(%a : tensor<2xi32>) outs(%b : tensor<2xi32>) attrs = {root} {
    ^bb0(%in: i32, %out: i32):
      %difference = arith.subi %in, %out : i32
      linalg.yield %difference : i32
    } -> tensor<2xi32>
    return %r : tensor<2xi32>
  }
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match attributes {root} in %module : (!transform.any_op) -> !transform.any_op
    %tiled:2 = transform.structured.tile_using_for %op tile_sizes [1]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
