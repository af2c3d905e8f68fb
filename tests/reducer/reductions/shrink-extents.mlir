// RUN: mlir-assay reduce %s -o - --only shrink-extents \
// RUN:   --test %S/../Inputs/holds --test-arg 'memref<[2-9]' | FileCheck %s

// CHECK: func.func @f(%arg0: memref<2x1xi8>)
// CHECK: dense<{{.*}}1], [2]]> : tensor<2x1xi8>
// CHECK: affine.for %{{.*}} = 0 to 2
func.func @f(%m: memref<3x100xi8>) {
  %0 = arith.constant dense<[[1], [2], [3]]> : tensor<3x1xi8>
  affine.for %i = 0 to 3 {
  }
  return
}
