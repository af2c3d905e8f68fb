// RUN: mlir-assay reduce %s -o - --only drop-attributes \
// RUN:   --test %S/../Inputs/holds --test-arg 'kept' | FileCheck %s

// CHECK: arith.addi %arg0, %arg0 {kept} : i8
// CHECK: llvm.add %arg0, %arg0 : i8
// CHECK: memref.alloca() : memref<i8>
func.func @f(%a: i8) {
  %0 = arith.addi %a, %a overflow<nsw> {kept, other = 3} : i8
  %1 = llvm.add %a, %a overflow<nuw> : i8
  %2 = memref.alloca() {alignment = 8} : memref<i8>
  return
}
