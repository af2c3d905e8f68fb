// A simpler map that would go below zero is no edit, and adds no argument.

// RUN: mlir-assay reduce %s -o - --test %S/../Inputs/holds --test-arg '> .-d0' --only simplify-linalg-loops | FileCheck %s
// CHECK-NOT: tensor<0x
func.func @f(%in: tensor<3xi32>, %init: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (2 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%in : tensor<3xi32>) outs(%init : tensor<3xi32>) {
  ^bb0(%x: i32, %y: i32):
    linalg.yield %x : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
