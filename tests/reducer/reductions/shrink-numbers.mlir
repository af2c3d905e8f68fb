// RUN: mlir-assay reduce %s -o - --only shrink-numbers \
// RUN:   --test %S/../Inputs/holds --test-arg 'constant ([3-9]|[1-9][0-9]+) : i32' | FileCheck %s

// CHECK: arith.constant 3 : i32
// CHECK: arith.constant 0.0{{.*}} : f32
// CHECK: arith.constant dense<0> : tensor<2xi8>
func.func @f() {
  %0 = arith.constant 1000 : i32
  %1 = arith.constant 0.3 : f32
  %2 = arith.constant dense<[5, -7]> : tensor<2xi8>
  return
}
