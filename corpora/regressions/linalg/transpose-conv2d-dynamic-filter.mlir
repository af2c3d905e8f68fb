// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// The transposed filter is allocated without its dynamic sizes.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<?x1x1x1xf32>, %arg1: tensor<1x?x1x1xf32>, %arg2: tensor<?x?x1x1xf32>) {
    %0 = linalg.conv_2d_nhwc_fhwc {root} ins(%arg0, %arg1 : tensor<?x1x1x1xf32>, tensor<1x?x1x1xf32>) outs(%arg2 : tensor<?x?x1x1xf32>) -> tensor<?x?x1x1xf32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {root} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.transpose_conv2d %0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}
