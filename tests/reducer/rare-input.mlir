// A failure on one input in 2^64 survives the reduction, also in a tool.

// DEFINE: %{flags} = -p faulty-patterns --load-pass-plugin %test_plugins/faulty-patterns.so
// RUN: %exits 1 mlir-assay reduce %s %{flags} -o - | FileCheck %s
// RUN: %exits 1 mlir-assay reduce %s %{flags} -o - --opt mlir-opt --only cut-ops \
// RUN:   | FileCheck %s

// CHECK: func.func
// CHECK-NEXT: arith.subi
// CHECK-NEXT: return
func.func @f(%a: i64, %b: i64) -> i64 {
  %odd = arith.constant 6364136223846793005 : i64
  %key = arith.constant 1442695040888963407 : i64
  %hash = arith.muli %a, %odd : i64
  %hit = arith.cmpi eq, %hash, %key : i64
  %wrong = arith.subi %b, %a : i64
  %r = arith.select %hit, %wrong, %b : i64
  return %r : i64
}
