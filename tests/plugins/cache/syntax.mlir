// RUN: %cache_opt %s -split-input-file -verify-diagnostics | %cache_opt | FileCheck %s

// CHECK: "enzyme.init"() : () -> !enzyme.Cache<memref<?xf32>>
// CHECK: "enzyme.init"() : () -> !enzyme.Gradient<f64>
// CHECK: enzyme.ignore_derivatives %{{.*}} : f64 -> f64
// CHECK: "enzyme.placeholder"() : () -> f64
func.func @round_trip(%x: f64) {
  %c = "enzyme.init"() : () -> !enzyme.Cache<memref<?xf32>>
  %g = "enzyme.init"() : () -> !enzyme.Gradient<f64>
  %y = enzyme.ignore_derivatives %x : f64 -> f64
  %p = "enzyme.placeholder"() : () -> f64
  return
}

// -----

func.func @get_of_a_cache(%c: !enzyme.Cache<f64>) {
  // expected-error @+1 {{needs a '!enzyme.Gradient<f64>', not '!enzyme.Cache<f64>'}}
  %v = "enzyme.get"(%c) : (!enzyme.Cache<f64>) -> f64
  return
}

// -----

func.func @push_of_another_type(%c: !enzyme.Cache<f64>, %x: f32) {
  // expected-error @+1 {{needs a '!enzyme.Cache<f32>'}}
  "enzyme.push"(%c, %x) : (!enzyme.Cache<f64>, f32) -> ()
  return
}

// -----

// expected-error @+1 {{must give a cache or a gradient}}
%c = "enzyme.init"() : () -> f64

// -----

// expected-error @+1 {{unknown type 'Tape'}}
func.func private @unknown(!enzyme.Tape<f64>)
