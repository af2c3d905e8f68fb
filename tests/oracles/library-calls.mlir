// The calls that replace ops are no new events.
// RUN: %exits 3 mlir-assay check %s -p convert-complex-to-libm | FileCheck %s
// CHECK: total: 1 unsupported

func.func @f(%z: complex<f32>) -> complex<f32> {
  %0 = complex.conj %z : complex<f32>
  return %0 : complex<f32>
}
