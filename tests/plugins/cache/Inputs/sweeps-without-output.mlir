// Programs on which enzymemlir-opt 84f56fc1 gives invalid IR.

// static outer, run-time inner trip count
func.func @nested_dynamic_inner(%x: f64, %y: f64, %n: index) -> (f64, f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0.0 : f64
  %three = arith.constant 3.0 : f64
  %c = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%a0 = %x) -> (f64) {
    %ri = scf.for %i2 = %c0 to %n step %c1 iter_args(%a = %a0) -> (f64) {
      "enzyme.push"(%c, %a) : (!enzyme.Cache<f64>, f64) -> ()
      %b = arith.addf %a, %y : f64
      scf.yield %b : f64
    }
    scf.yield %ri : f64
  }
  %s = scf.for %j = %c0 to %c2 step %c1 iter_args(%d0 = %zero) -> (f64) {
    %si = scf.for %j2 = %c0 to %n step %c1 iter_args(%d = %d0) -> (f64) {
      %v = "enzyme.pop"(%c) : (!enzyme.Cache<f64>) -> f64
      %m = arith.mulf %d, %three : f64
      %e = arith.addf %m, %v : f64
      scf.yield %e : f64
    }
    scf.yield %si : f64
  }
  return %r, %s : f64, f64
}

// gradient declared in a loop body, updated by an if there; another gradient carried
func.func @local_gradient(%x: f64, %y: f64, %p: i1) -> (f64, f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %h = "enzyme.init"() : () -> !enzyme.Gradient<f64>
  "enzyme.set"(%h, %y) : (!enzyme.Gradient<f64>, f64) -> ()
  scf.for %i = %c0 to %c3 step %c1 {
    %g = "enzyme.init"() : () -> !enzyme.Gradient<f64>
    "enzyme.set"(%g, %x) : (!enzyme.Gradient<f64>, f64) -> ()
    scf.if %p {
      "enzyme.set"(%g, %y) : (!enzyme.Gradient<f64>, f64) -> ()
    }
    %a = "enzyme.get"(%g) : (!enzyme.Gradient<f64>) -> f64
    %k = "enzyme.get"(%h) : (!enzyme.Gradient<f64>) -> f64
    %b = arith.addf %a, %k : f64
    "enzyme.set"(%h, %b) : (!enzyme.Gradient<f64>, f64) -> ()
  }
  %r = "enzyme.get"(%h) : (!enzyme.Gradient<f64>) -> f64
  return %r, %y : f64, f64
}
