// A pass that approximates has a bound on the ops that it replaces, and no
// liberty on any other.

// RUN: env FAULT_IN=math-expand-ops FAULT='s/math.exp2/math.log2/; s/0.25 :|2.500000e-01 :/0.2500001 :/' \
// RUN:   %exits 1 mlir-assay check %s -p math-expand-ops --opt %faulty_opt --native off | FileCheck %s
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

// The planted fault puts another function in the place of this one.
// CHECK: @power: miscompile
func.func @power(%x: f64) -> f64 {
  %r = math.exp2 %x : f64
  return %r : f64
}

// It also changes the last bits of the constant, which tanh does not excuse.
// CHECK: @exactBesideApproximate: miscompile
// CHECK: differs: result 1:
func.func @exactBesideApproximate(%x: f32) -> (f32, f32) {
  %t = math.tanh %x : f32
  %k = arith.constant 0.25 : f32
  %q = arith.mulf %x, %k : f32
  return %t, %q : f32, f32
}

// COMPLEX: @quotient: tested
func.func @quotient(%a: complex<f32>, %b: complex<f32>) -> complex<f32> {
  %q = complex.div %a, %b : complex<f32>
  %r = complex.sqrt %q : complex<f32>
  return %r : complex<f32>
}
