// An affine.for verifies without the operands of its bounds, and is then
// printed from stray memory. It keeps them.

// RUN: mlir-assay reduce %s -o - --only drop-operands \
// RUN:   --test %S/../Inputs/holds --test-arg 'affine.for' | FileCheck %s

// CHECK: affine.for %arg2 = %arg0 to %arg1 {
func.func @f(%from: index, %to: index) {
  affine.for %i = %from to %to {
  }
  return
}
