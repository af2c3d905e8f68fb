// The body of a named op follows from its cast, so the cast stays.

// RUN: mlir-assay reduce %s -o - --only drop-attributes \
// RUN:   --test %S/../Inputs/holds --test-arg 'linalg.matmul' | FileCheck %s

// CHECK: linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins
func.func @f(%a: tensor<1x1xi8>, %c: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %r = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>, tag}
      ins(%a, %a : tensor<1x1xi8>, tensor<1x1xi8>) outs(%c : tensor<1x1xi32>) -> tensor<1x1xi32>
  return %r : tensor<1x1xi32>
}
