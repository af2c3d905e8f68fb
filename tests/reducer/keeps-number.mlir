// A wrong number does not shrink to poison, which here has another cause.

// REQUIRES: recorded-mlir
// RUN: %exits 1 mlir-assay reduce %s -p math-expand-ops -o %t.mlir | FileCheck %s
// CHECK: differs: {{.*}}-0.0 vs 0.0

func.func private @up(%x: f64) -> f64 {
  %r = math.ceil %x : f64
  return %r : f64
}
func.func @f() -> f64 {
  %x = arith.constant -0.25 : f64
  %r = call @up(%x) : (f64) -> f64
  return %r : f64
}
