// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// ASSAY: allow-reassociation
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// With a dynamic output, a static operand is collapsed to a dynamic type.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<1x1x1x1xi32>, %arg1: tensor<?x?x?x?xi32>) {
    %0 = linalg.conv_2d_nhwc_hwcf {root} ins(%arg0, %arg0 : tensor<1x1x1x1xi32>, tensor<1x1x1x1xi32>) outs(%arg1 : tensor<?x?x?x?xi32>) -> tensor<?x?x?x?xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {root} in %arg0 : (!transform.any_op) -> !transform.any_op
    %img2col_tensor, %transformed = transform.structured.convert_conv2d_to_img2col %0 : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
}
