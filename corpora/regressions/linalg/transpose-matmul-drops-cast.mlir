// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// ENTRY: f
// ARGUMENT: dense<[[-2147483647]]> : tensor<1x1xi32>
// ARGUMENT: dense<[[-1]]> : tensor<1x1xi8>
// EXPECT: miscompile with mlir-opt 22.1.8
//
// The transposed matmul is rebuilt with signed casts.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<1x1xi32>, %arg1: tensor<1x1xi8>) -> tensor<1x1xi32> {
    %0 = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>, root} ins(%arg1, %arg1 : tensor<1x1xi8>, tensor<1x1xi8>) outs(%arg0 : tensor<1x1xi32>) -> tensor<1x1xi32>
    return %0 : tensor<1x1xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {root} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.transpose_matmul %0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}
