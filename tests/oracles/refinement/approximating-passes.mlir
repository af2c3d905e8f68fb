// A pass that approximates has a bound on the ops that it replaces, and no
// liberty on any other.

// RUN: %exits 1 mlir-assay check %s -p math-expand-ops --native off | FileCheck %s
// RUN: mlir-assay check %s -p convert-complex-to-standard --entry quotient | FileCheck %s --check-prefix=COMPLEX

// CHECK: @hyperbolic: tested
// CHECK: an approximated op may be off by 2^-10 in f32
func.func @hyperbolic(%x: f32, %y: f64) -> (f32, f64) {
  %s = math.sinh %x : f32
  %t = math.tanh %y : f64
  return %s, %t : f32, f64
}

// CHECK: @powerOfMagnitude: tested
func.func @powerOfMagnitude(%x: f32, %y: f32) -> f32 {
  %one = arith.constant 1.0 : f32
  %c = math.cos %x : f32
  %number = arith.minnumf %c, %one : f32
  %base = math.exp %number : f32
  %s = math.sin %y : f32
  %exponent = arith.minnumf %s, %one : f32
  %r = math.powf %base, %exponent : f32
  return %r : f32
}

// The expansion gives NaN for a negative base.
// CHECK: @power: miscompile
func.func @power(%x: f64, %y: f64) -> f64 {
  %r = math.powf %x, %y : f64
  return %r : f64
}

// The expansion of ceil loses the sign of a zero, which tanh does not excuse.
// CHECK: @exactBesideApproximate: miscompile
// CHECK: differs: result 1: -0.0 vs 0.0
func.func @exactBesideApproximate(%x: f32, %i: i8) -> (f32, f32) {
  %t = math.tanh %x : f32
  %n = arith.sitofp %i : i8 to f32
  %k = arith.constant 0.25 : f32
  %q = arith.mulf %n, %k : f32
  %c = math.ceil %q : f32
  return %t, %c : f32, f32
}

// COMPLEX: @quotient: tested
func.func @quotient(%a: complex<f32>, %b: complex<f32>) -> complex<f32> {
  %q = complex.div %a, %b : complex<f32>
  %r = complex.sqrt %q : complex<f32>
  return %r : complex<f32>
}
