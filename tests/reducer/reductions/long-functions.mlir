// The list of a function's ops outgrows its inline storage here.

// RUN: mlir-assay reduce %s -o - --only fold-ops --only reuse-values \
// RUN:   --test %S/../Inputs/holds --test-arg 'return .*,' | FileCheck %s

// CHECK-NOT: arith.muli
// CHECK-COUNT-1: memref.alloca
// CHECK-NOT: {{arith.muli|memref.alloca}}
func.func @f() -> (i16, memref<i8>) {
  %c = arith.constant 2 : i16
  %0 = arith.muli %c, %c : i16
  %1 = arith.muli %0, %c : i16
  %2 = arith.muli %1, %c : i16
  %3 = arith.muli %2, %c : i16
  %4 = arith.muli %3, %c : i16
  %5 = memref.alloca() : memref<i8>
  %6 = memref.alloca() : memref<i8>
  %7 = memref.alloca() : memref<i8>
  %8 = memref.alloca() : memref<i8>
  %9 = memref.alloca() : memref<i8>
  %10 = memref.alloca() : memref<i8>
  %11 = memref.alloca() : memref<i8>
  %12 = memref.alloca() : memref<i8>
  return %4, %12 : i16, memref<i8>
}
