// A tiling does not take the place of a step that does not rest on one, even
// where the tiling would fail in the same way.

// RUN: %exits 1 mlir-assay reduce %s -p transform-interpreter -o - | FileCheck %s
// CHECK: transform.structured.pad

module attributes {transform.with_named_sequence} {
  func.func @f(%in: tensor<1x1x3xi8>, %kernel: tensor<1x1x3xi8>, %out: tensor<1x1x1xi8>) -> tensor<?x1x1xi8> {
    %init = tensor.cast %out : tensor<1x1x1xi8> to tensor<?x1x1xi8>
    %r = linalg.conv_1d_ncw_fcw {root} ins(%in, %kernel : tensor<1x1x3xi8>, tensor<1x1x3xi8>)
        outs(%init : tensor<?x1x1xi8>) -> tensor<?x1x1xi8>
    return %r : tensor<?x1x1xi8>
  }
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match attributes {root} in %module : (!transform.any_op) -> !transform.any_op
    %padded:3 = transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [2]}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
