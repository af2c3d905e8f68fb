// Passes and options go, and the numbers in options and in the input shrink.

// RUN: %exits 1 mlir-assay reduce %s -o %t.mlir --load-pass-plugin %test_plugins/misbehaving.so \
// RUN:   -p 'cse,misbehave{how=swap-if-large op=arith.subi sizes=16,4}' | FileCheck %s --check-prefix=WITNESS
// RUN: FileCheck %s < %t.mlir

// CHECK: module(func.func(misbehave{how=swap-if-large sizes=2}))
// WITNESS: input: 1 : i32
func.func @f(%a: i32, %b: i32) -> i32 {
  %0 = arith.subi %a, %b : i32
  return %0 : i32
}
