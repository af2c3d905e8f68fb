// RUN: mlir-assay reduce %s -o - --only drop-symbols \
// RUN:   --test %S/../Inputs/holds --test-arg '@f' | FileCheck %s

// CHECK-NOT: @unused
// CHECK: func.func private @callee
// CHECK-NOT: @unused
// CHECK: func.func @f
memref.global @unused : memref<i32> = dense<1>
func.func private @callee()
func.func @f() {
  call @callee() : () -> ()
  return
}
