// The pass fails on any division, but one by zero would mean nothing.

// DEFINE: %{plugin} = --load-pass-plugin %test_plugins/misbehaving.so
// RUN: %exits 1 mlir-assay reduce %s -p 'misbehave{how=contract op=arith.divui}' %{plugin} \
// RUN:   --only shrink-numbers -o - | FileCheck %s

// CHECK: %[[ONE:.*]] = arith.constant 1 : i8
// CHECK: arith.divui %{{.*}}, %[[ONE]]
func.func @f(%x: i8) -> i8 {
  %c = arith.constant 7 : i8
  %0 = arith.divui %x, %c : i8
  return %0 : i8
}
