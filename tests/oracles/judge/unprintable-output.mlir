// The pass leaves a null operand on a branch, which MLIR's printer may not
// survive. The finding must not be lost with the text of the output.

// RUN: %exits 1 mlir-assay check %s -p 'misbehave{how=null op=cf.br}' \
// RUN:   --load-pass-plugin %test_plugins/misbehaving.so | FileCheck %s

// CHECK: invalid-ir in misbehave

func.func @f(%x: i32) -> i32 {
  cf.br ^next(%x : i32)
^next(%r: i32):
  return %r : i32
}
