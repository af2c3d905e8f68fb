// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// The pad gets a wrong type where source and destination differ in which sizes
// are static.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<1x1x1x1xi32>, %arg1: tensor<?x1xi32>) {
    %cast = tensor.cast %arg0 : tensor<1x1x1x1xi32> to tensor<1x?x1x1xi32>
    %pack = linalg.pack %arg1 inner_dims_pos = [1, 0] inner_tiles = [1, 1] into %cast {root} : tensor<?x1xi32> -> tensor<1x?x1x1xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {root} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.cast %0 : !transform.any_op to !transform.op<"linalg.pack">
    %pad_op, %expand_shape_op, %transpose_op = transform.structured.lower_pack %1 : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.yield 
  }
}
