// A request to pad keeps naming the same ops and loops, and multiples stay
// multiples.

// DEFINE: %{keeping} = mlir-assay reduce %s -o - --test %S/../Inputs/holds --test-arg
// RUN: %{keeping} 'linalg.index' --test-arg 'outs.*5xi8' --only simplify-linalg-loops \
// RUN:   | FileCheck %s --check-prefix=LOOPS
// RUN: %{keeping} 'linalg.index' --only simplify-schedule | FileCheck %s --check-prefix=NUMBERS
// RUN: %{keeping} 'padding_sizes' --only drop-attributes | FileCheck %s --check-prefix=FLAGS

// LOOPS: pad_to_multiple_of [4] {padding_dimensions = [0]}
// NUMBERS: pad_to_multiple_of [1, 1] {padding_dimensions = [0, 2]}
// FLAGS: match ops{["linalg.generic"]}
// FLAGS: padding_sizes [2] pad_to_multiple_of
func.func @f(%a: tensor<2x3x5xi8>) -> tensor<2x3x5xi8> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>],
                       iterator_types = ["parallel", "parallel", "parallel"]}
      outs(%a : tensor<2x3x5xi8>) {
  ^bb0(%x: i8):
    %k = linalg.index 2 : index
    %y = arith.index_cast %k : index to i8
    linalg.yield %y : i8
  } -> tensor<2x3x5xi8>
  return %r : tensor<2x3x5xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %p:3 = transform.structured.pad %op pad_to_multiple_of [3, 4] {padding_dimensions = [0, 2]}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %q:2 = transform.structured.pad_tiling_interface %p#0 to padding_sizes [2] pad_to_multiple_of
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
