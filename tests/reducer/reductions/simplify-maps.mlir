// RUN: mlir-assay reduce %s -o - --only simplify-maps \
// RUN:   --test %S/../Inputs/holds --test-arg 'floordiv' | FileCheck %s

// CHECK: affine_map<(d0, d1) -> (d1 floordiv 2)>
func.func @f(%i: index, %j: index) {
  %0 = affine.apply affine_map<(i, j) -> (i * 3 + (j + 5) floordiv 8)>(%i, %j)
  return
}
