// REQUIRES: breakpoints
// RUN: mlir-assay check %s -p 'mem2reg,misbehave{op=none}' --coverage --json \
// RUN:   --load-pass-plugin %test_plugins/misbehaving.so | FileCheck %s

// The parser, the verifier and the judge run thousands of MLIR's blocks, and a
// pass that only walks the function gets none of them.
// CHECK: "verdict":"proved"
// CHECK: {"blocks":{"passes":{"mem2reg":{{([0-9]{3,4})}},"misbehave":{{[0-9][0-9]?}}},"total":

func.func @f(%x: i32) -> i32 {
  %slot = memref.alloca() : memref<i32>
  memref.store %x, %slot[] : memref<i32>
  %y = memref.load %slot[] : memref<i32>
  return %y : i32
}
