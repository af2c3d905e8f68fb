// A tiling does not take the place of a step that does not rest on one, even
// where the tiling would fail in the same way.

// RUN: %exits 1 mlir-assay reduce %s -p transform-interpreter -o - | FileCheck %s
// CHECK: transform.structured.pad

module attributes {transform.with_named_sequence} {
  func.func @f(%a: tensor<?xi32>, %b: tensor<1x2xi32>) -> tensor<?x2xi32> {
    %rows = tensor.cast %b : tensor<1x2xi32> to tensor<?x2xi32>
    %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i * 2 + j)>, affine_map<(i, j) -> (i, j)>],
                         iterator_types = ["parallel", "parallel"]}
        ins(%a : tensor<?xi32>) outs(%rows : tensor<?x2xi32>) {
    ^bb0(%in: i32, %out: i32):
      linalg.yield %in : i32
    } -> tensor<?x2xi32>
    return %r : tensor<?x2xi32>
  }
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %module : (!transform.any_op) -> !transform.any_op
    %padded:3 = transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [0], padding_values = [0 : i32, 0 : i32]}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
