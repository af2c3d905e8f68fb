// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A promoted operand gets dynamic sizes, which transpose, broadcast, map and
// reduce refuse beside static ones.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: memref<1x1xi32>) {
    linalg.transpose ins(%arg0 : memref<1x1xi32>) outs(%arg0 : memref<1x1xi32>) permutation = [1, 0]  {root}
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {root} in %arg0 : (!transform.any_op) -> !transform.any_op
    %tiled_linalg_op, %loops = transform.structured.tile_using_for %0 tile_sizes [0, 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %1 = transform.structured.promote %tiled_linalg_op {operands_to_promote = [0]} : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}
