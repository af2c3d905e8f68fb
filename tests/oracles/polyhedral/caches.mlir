// A stack that a nest fills is an array over its iterations.

// RUN: mlir-assay check %s -p remove-unnecessary-enzyme-ops | FileCheck %s
// CHECK: @f: proved

func.func @f(%x: f64, %rows: index, %columns: index) -> f64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %cache = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %last = scf.for %i = %c0 to %rows step %c1 iter_args(%a = %x) -> f64 {
    %inner = scf.for %j = %c0 to %columns step %c1 iter_args(%b = %a) -> f64 {
      "enzyme.push"(%cache, %b) : (!enzyme.Cache<f64>, f64) -> ()
      %next = arith.mulf %b, %x : f64
      scf.yield %next : f64
    }
    scf.yield %inner : f64
  }
  %sum = scf.for %i = %c0 to %rows step %c1 iter_args(%a = %last) -> f64 {
    %inner = scf.for %j = %c0 to %columns step %c1 iter_args(%b = %a) -> f64 {
      %kept = "enzyme.pop"(%cache) : (!enzyme.Cache<f64>) -> f64
      %next = arith.subf %kept, %b : f64
      scf.yield %next : f64
    }
    scf.yield %inner : f64
  }
  return %sum : f64
}
