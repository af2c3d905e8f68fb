// The lowering treats singularities in ways of its own, and raises no alarm.

// RUN: mlir-assay check %s --native off --smt off -p convert-complex-to-standard | FileCheck %s

// CHECK: @pow: {{tested|inconclusive}}
func.func @pow(%a: complex<f32>, %b: complex<f32>) -> complex<f32> {
  %r = complex.pow %a, %b : complex<f32>
  return %r : complex<f32>
}

// CHECK: @powi: {{tested|inconclusive}}
func.func @powi(%a: complex<f32>, %n: i32) -> complex<f32> {
  %r = complex.powi %a, %n : complex<f32>, i32
  return %r : complex<f32>
}

// CHECK: @powerOfZero: {{tested|inconclusive}}
func.func @powerOfZero(%b: complex<f32>) -> complex<f32> {
  %zero = complex.constant [0.0 : f32, -0.0 : f32] : complex<f32>
  %r = complex.pow %zero, %b : complex<f32>
  return %r : complex<f32>
}

// CHECK: @rsqrt: {{tested|inconclusive}}
func.func @rsqrt(%a: complex<f32>) -> complex<f32> {
  %r = complex.rsqrt %a : complex<f32>
  return %r : complex<f32>
}

// CHECK: @atan2: {{tested|inconclusive}}
func.func @atan2(%a: complex<f32>, %b: complex<f32>) -> complex<f32> {
  %r = complex.atan2 %a, %b : complex<f32>
  return %r : complex<f32>
}
