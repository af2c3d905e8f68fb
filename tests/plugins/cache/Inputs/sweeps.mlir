// Programs inside the preconditions of Enzyme's cache removal.

// same-block forwarding in LIFO order; dead cache and gradient
func.func @same_block(%x: f64, %y: f64) -> (f64, f64) {
  %c = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %dead = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %g = "enzyme.init"() : () -> !enzyme.Gradient<f64>
  %wo = "enzyme.init"() : () -> !enzyme.Gradient<f64>
  "enzyme.push"(%c, %x) : (!enzyme.Cache<f64>, f64) -> ()
  "enzyme.push"(%c, %y) : (!enzyme.Cache<f64>, f64) -> ()
  "enzyme.push"(%dead, %x) : (!enzyme.Cache<f64>, f64) -> ()
  "enzyme.set"(%wo, %y) : (!enzyme.Gradient<f64>, f64) -> ()
  %a = "enzyme.pop"(%c) : (!enzyme.Cache<f64>) -> f64
  %b = "enzyme.pop"(%c) : (!enzyme.Cache<f64>) -> f64
  "enzyme.set"(%g, %x) : (!enzyme.Gradient<f64>, f64) -> ()
  "enzyme.set"(%g, %a) : (!enzyme.Gradient<f64>, f64) -> ()
  %v = "enzyme.get"(%g) : (!enzyme.Gradient<f64>) -> f64
  %w = enzyme.ignore_derivatives %v : f64 -> f64
  %d = arith.subf %w, %b : f64
  return %d, %b : f64, f64
}

// written gradient becomes an iter_arg; read-only one is read before the loop
func.func @grad_loop(%x: f64, %y: f64, %n: index) -> (f64, f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %g = "enzyme.init"() : () -> !enzyme.Gradient<f64>
  %h = "enzyme.init"() : () -> !enzyme.Gradient<f64>
  "enzyme.set"(%g, %x) : (!enzyme.Gradient<f64>, f64) -> ()
  "enzyme.set"(%h, %y) : (!enzyme.Gradient<f64>, f64) -> ()
  scf.for %i = %c0 to %n step %c1 {
    %a = "enzyme.get"(%g) : (!enzyme.Gradient<f64>) -> f64
    %k = "enzyme.get"(%h) : (!enzyme.Gradient<f64>) -> f64
    %b = arith.mulf %a, %k : f64
    %e = arith.addf %b, %x : f64
    "enzyme.set"(%g, %e) : (!enzyme.Gradient<f64>, f64) -> ()
  }
  %r = "enzyme.get"(%g) : (!enzyme.Gradient<f64>) -> f64
  %s = "enzyme.get"(%h) : (!enzyme.Gradient<f64>) -> f64
  return %r, %s : f64, f64
}

// gradient set in one arm of an if inside a loop
func.func @grad_if_in_loop(%x: f64, %y: f64, %n: index) -> (f64, f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %g = "enzyme.init"() : () -> !enzyme.Gradient<f64>
  "enzyme.set"(%g, %x) : (!enzyme.Gradient<f64>, f64) -> ()
  scf.for %i = %c0 to %c4 step %c1 {
    %p = arith.cmpi slt, %i, %n : index
    scf.if %p {
      %a = "enzyme.get"(%g) : (!enzyme.Gradient<f64>) -> f64
      %b = arith.mulf %a, %y : f64
      "enzyme.set"(%g, %b) : (!enzyme.Gradient<f64>, f64) -> ()
    }
  }
  %r = "enzyme.get"(%g) : (!enzyme.Gradient<f64>) -> f64
  return %r, %y : f64, f64
}

// static trip count, memref buffer, min-cut off
func.func @loop_memref(%x: f64, %y: f64) -> (f64, f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f64
  %three = arith.constant 3.0 : f64
  %c = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %x) -> (f64) {
    "enzyme.push"(%c, %a) : (!enzyme.Cache<f64>, f64) -> ()
    %b = arith.addf %a, %y : f64
    scf.yield %b : f64
  } {enzyme.disable_mincut}
  %s = scf.for %j = %c0 to %c4 step %c1 iter_args(%d = %zero) -> (f64) {
    %v = "enzyme.pop"(%c) : (!enzyme.Cache<f64>) -> f64
    %m = arith.mulf %d, %three : f64
    %e = arith.addf %m, %v : f64
    scf.yield %e : f64
  } {enzyme.disable_mincut}
  return %r, %s : f64, f64
}

// static trip count, tensor buffer
func.func @loop_tensor(%x: f64, %y: f64) -> (f64, f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f64
  %three = arith.constant 3.0 : f64
  %c = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %x) -> (f64) {
    "enzyme.push"(%c, %a) : (!enzyme.Cache<f64>, f64) -> ()
    %b = arith.addf %a, %y : f64
    scf.yield %b : f64
  } {enzyme.cache_use_tensor, enzyme.disable_mincut}
  %s = scf.for %j = %c0 to %c4 step %c1 iter_args(%d = %zero) -> (f64) {
    %v = "enzyme.pop"(%c) : (!enzyme.Cache<f64>) -> f64
    %m = arith.mulf %d, %three : f64
    %e = arith.addf %m, %v : f64
    scf.yield %e : f64
  } {enzyme.cache_use_tensor, enzyme.disable_mincut}
  return %r, %s : f64, f64
}

// run-time trip count; the bound itself goes through a cache
func.func @loop_dynamic(%x: f64, %y: f64, %n: index) -> (f64, f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f64
  %three = arith.constant 3.0 : f64
  %c = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %cn = "enzyme.init"() : () -> !enzyme.Cache<index>
  "enzyme.push"(%cn, %n) : (!enzyme.Cache<index>, index) -> ()
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> (f64) {
    "enzyme.push"(%c, %a) : (!enzyme.Cache<f64>, f64) -> ()
    %b = arith.addf %a, %y : f64
    scf.yield %b : f64
  }
  %n2 = "enzyme.pop"(%cn) : (!enzyme.Cache<index>) -> index
  %s = scf.for %j = %c0 to %n2 step %c1 iter_args(%d = %zero) -> (f64) {
    %v = "enzyme.pop"(%c) : (!enzyme.Cache<f64>) -> f64
    %m = arith.mulf %d, %three : f64
    %e = arith.addf %m, %v : f64
    scf.yield %e : f64
  }
  return %r, %s : f64, f64
}

// lower bound 2, step 2, step divides the range
func.func @loop_lb_step(%x: f64, %y: f64) -> (f64, f64) {
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %zero = arith.constant 0.0 : f64
  %three = arith.constant 3.0 : f64
  %c = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %r = scf.for %i = %c2 to %c6 step %c2 iter_args(%a = %x) -> (f64) {
    "enzyme.push"(%c, %a) : (!enzyme.Cache<f64>, f64) -> ()
    %b = arith.addf %a, %y : f64
    scf.yield %b : f64
  }
  %s = scf.for %j = %c2 to %c6 step %c2 iter_args(%d = %zero) -> (f64) {
    %v = "enzyme.pop"(%c) : (!enzyme.Cache<f64>) -> f64
    %m = arith.mulf %d, %three : f64
    %e = arith.addf %m, %v : f64
    scf.yield %e : f64
  }
  return %r, %s : f64, f64
}

// two caches of one value share one buffer
func.func @merge(%x: f64, %y: f64) -> (f64, f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f64
  %three = arith.constant 3.0 : f64
  %c = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %k = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %x) -> (f64) {
    "enzyme.push"(%c, %a) : (!enzyme.Cache<f64>, f64) -> ()
    "enzyme.push"(%k, %a) : (!enzyme.Cache<f64>, f64) -> ()
    %b = arith.addf %a, %y : f64
    scf.yield %b : f64
  } {enzyme.disable_mincut}
  %s = scf.for %j = %c0 to %c4 step %c1 iter_args(%d = %zero) -> (f64) {
    %u = "enzyme.pop"(%k) : (!enzyme.Cache<f64>) -> f64
    %t = "enzyme.pop"(%c) : (!enzyme.Cache<f64>) -> f64
    %v = arith.mulf %u, %t : f64
    %m = arith.mulf %d, %three : f64
    %e = arith.addf %m, %v : f64
    scf.yield %e : f64
  } {enzyme.disable_mincut}
  return %r, %s : f64, f64
}

// two cached values derive from one: cache it, recompute them
func.func @mincut_recompute(%x: f64, %y: f64) -> (f64, f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f64
  %three = arith.constant 3.0 : f64
  %c = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %k = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %x) -> (f64) {
    %p = arith.mulf %a, %a : f64
    %q = arith.subf %a, %y : f64
    "enzyme.push"(%c, %p) : (!enzyme.Cache<f64>, f64) -> ()
    "enzyme.push"(%k, %q) : (!enzyme.Cache<f64>, f64) -> ()
    %b = arith.addf %a, %y : f64
    scf.yield %b : f64
  }
  %s = scf.for %j = %c0 to %c4 step %c1 iter_args(%d = %zero) -> (f64) {
    %u = "enzyme.pop"(%k) : (!enzyme.Cache<f64>) -> f64
    %t = "enzyme.pop"(%c) : (!enzyme.Cache<f64>) -> f64
    %w = arith.addf %u, %d : f64
    %v = arith.mulf %w, %t : f64
    %m = arith.mulf %d, %three : f64
    %e = arith.addf %m, %v : f64
    scf.yield %e : f64
  }
  return %r, %s : f64, f64
}

// two cached values share one intermediate of two carried values: cache that
func.func @mincut_middle(%x: f64, %y: f64) -> (f64, f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0.0 : f64
  %three = arith.constant 3.0 : f64
  %c = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %k = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %r:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %x, %b = %y) -> (f64, f64) {
    %t = arith.addf %a, %b : f64
    %p = arith.mulf %t, %t : f64
    %q = arith.subf %t, %y : f64
    "enzyme.push"(%c, %p) : (!enzyme.Cache<f64>, f64) -> ()
    "enzyme.push"(%k, %q) : (!enzyme.Cache<f64>, f64) -> ()
    scf.yield %b, %t : f64, f64
  }
  %s = scf.for %j = %c0 to %c3 step %c1 iter_args(%d = %zero) -> (f64) {
    %u = "enzyme.pop"(%k) : (!enzyme.Cache<f64>) -> f64
    %t = "enzyme.pop"(%c) : (!enzyme.Cache<f64>) -> f64
    %v = arith.mulf %u, %t : f64
    %m = arith.mulf %d, %three : f64
    %e = arith.addf %m, %v : f64
    scf.yield %e : f64
  }
  return %r#1, %s : f64, f64
}

// value depends only on the induction variable: no buffer
func.func @mincut_iv(%x: f64, %y: f64) -> (f64, f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f64
  %three = arith.constant 3.0 : f64
  %c = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %x) -> (f64) {
    %ii = arith.index_cast %i : index to i64
    %fi = arith.sitofp %ii : i64 to f64
    %w = arith.mulf %fi, %y : f64
    "enzyme.push"(%c, %w) : (!enzyme.Cache<f64>, f64) -> ()
    %b = arith.addf %a, %y : f64
    scf.yield %b : f64
  }
  %s = scf.for %j = %c0 to %c4 step %c1 iter_args(%d = %zero) -> (f64) {
    %v = "enzyme.pop"(%c) : (!enzyme.Cache<f64>) -> f64
    %m = arith.mulf %d, %three : f64
    %e = arith.addf %m, %v : f64
    scf.yield %e : f64
  }
  return %r, %s : f64, f64
}

// pushed value is loop-invariant: no buffer
func.func @mincut_invariant(%x: f64, %y: f64) -> (f64, f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f64
  %three = arith.constant 3.0 : f64
  %c = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %x) -> (f64) {
    %w = arith.mulf %x, %y : f64
    "enzyme.push"(%c, %w) : (!enzyme.Cache<f64>, f64) -> ()
    %b = arith.addf %a, %y : f64
    scf.yield %b : f64
  }
  %s = scf.for %j = %c0 to %c4 step %c1 iter_args(%d = %zero) -> (f64) {
    %v = "enzyme.pop"(%c) : (!enzyme.Cache<f64>) -> f64
    %m = arith.mulf %d, %three : f64
    %e = arith.addf %m, %v : f64
    scf.yield %e : f64
  }
  return %r, %s : f64, f64
}

// nested loops: 2-D memref and subviews
func.func @nested_memref(%x: f64, %y: f64) -> (f64, f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0.0 : f64
  %three = arith.constant 3.0 : f64
  %c = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%a0 = %x) -> (f64) {
    %ri = scf.for %i2 = %c0 to %c3 step %c1 iter_args(%a = %a0) -> (f64) {
      "enzyme.push"(%c, %a) : (!enzyme.Cache<f64>, f64) -> ()
      %b = arith.addf %a, %y : f64
      scf.yield %b : f64
    }
    scf.yield %ri : f64
  }
  %s = scf.for %j = %c0 to %c2 step %c1 iter_args(%d0 = %zero) -> (f64) {
    %si = scf.for %j2 = %c0 to %c3 step %c1 iter_args(%d = %d0) -> (f64) {
      %v = "enzyme.pop"(%c) : (!enzyme.Cache<f64>) -> f64
      %m = arith.mulf %d, %three : f64
      %e = arith.addf %m, %v : f64
      scf.yield %e : f64
    }
    scf.yield %si : f64
  }
  return %r, %s : f64, f64
}

// nested loops: 2-D tensor and slices
func.func @nested_tensor(%x: f64, %y: f64) -> (f64, f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0.0 : f64
  %three = arith.constant 3.0 : f64
  %c = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%a0 = %x) -> (f64) {
    %ri = scf.for %i2 = %c0 to %c3 step %c1 iter_args(%a = %a0) -> (f64) {
      "enzyme.push"(%c, %a) : (!enzyme.Cache<f64>, f64) -> ()
      %b = arith.addf %a, %y : f64
      scf.yield %b : f64
    } {enzyme.cache_use_tensor}
    scf.yield %ri : f64
  } {enzyme.cache_use_tensor}
  %s = scf.for %j = %c0 to %c2 step %c1 iter_args(%d0 = %zero) -> (f64) {
    %si = scf.for %j2 = %c0 to %c3 step %c1 iter_args(%d = %d0) -> (f64) {
      %v = "enzyme.pop"(%c) : (!enzyme.Cache<f64>) -> f64
      %m = arith.mulf %d, %three : f64
      %e = arith.addf %m, %v : f64
      scf.yield %e : f64
    } {enzyme.cache_use_tensor}
    scf.yield %si : f64
  } {enzyme.cache_use_tensor}
  return %r, %s : f64, f64
}

// nested loops, both trip counts known at run time only
func.func @nested_dynamic(%x: f64, %y: f64, %n: index) -> (f64, f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f64
  %three = arith.constant 3.0 : f64
  %c = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a0 = %x) -> (f64) {
    %ri = scf.for %i2 = %c0 to %n step %c1 iter_args(%a = %a0) -> (f64) {
      "enzyme.push"(%c, %a) : (!enzyme.Cache<f64>, f64) -> ()
      %b = arith.addf %a, %y : f64
      scf.yield %b : f64
    }
    scf.yield %ri : f64
  }
  %s = scf.for %j = %c0 to %n step %c1 iter_args(%d0 = %zero) -> (f64) {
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

// pushes in both arms become results of the if (min-cut off)
func.func @if_yield(%x: f64, %y: f64, %p: i1) -> (f64, f64) {
  %three = arith.constant 3.0 : f64
  %c = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %k = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %o = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %r = scf.if %p -> (f64) {
    %a = arith.mulf %x, %y : f64
    "enzyme.push"(%c, %a) : (!enzyme.Cache<f64>, f64) -> ()
    "enzyme.push"(%o, %x) : (!enzyme.Cache<f64>, f64) -> ()
    scf.yield %a : f64
  } else {
    %b = arith.subf %x, %y : f64
    "enzyme.push"(%k, %b) : (!enzyme.Cache<f64>, f64) -> ()
    scf.yield %b : f64
  } {enzyme.disable_mincut}
  %s = scf.if %p -> (f64) {
    %t = "enzyme.pop"(%o) : (!enzyme.Cache<f64>) -> f64
    %u = "enzyme.pop"(%c) : (!enzyme.Cache<f64>) -> f64
    %w = arith.addf %u, %t : f64
    scf.yield %w : f64
  } else {
    %v = "enzyme.pop"(%k) : (!enzyme.Cache<f64>) -> f64
    %w = arith.mulf %v, %three : f64
    scf.yield %w : f64
  } {enzyme.disable_mincut}
  return %r, %s : f64, f64
}

// same with min-cut: recomputed in the reverse arms
func.func @if_mincut(%x: f64, %y: f64, %p: i1) -> (f64, f64) {
  %three = arith.constant 3.0 : f64
  %c = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %k = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %o = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %r = scf.if %p -> (f64) {
    %a = arith.mulf %x, %y : f64
    "enzyme.push"(%c, %a) : (!enzyme.Cache<f64>, f64) -> ()
    "enzyme.push"(%o, %x) : (!enzyme.Cache<f64>, f64) -> ()
    scf.yield %a : f64
  } else {
    %b = arith.subf %x, %y : f64
    "enzyme.push"(%k, %b) : (!enzyme.Cache<f64>, f64) -> ()
    scf.yield %b : f64
  }
  %s = scf.if %p -> (f64) {
    %t = "enzyme.pop"(%o) : (!enzyme.Cache<f64>) -> f64
    %u = "enzyme.pop"(%c) : (!enzyme.Cache<f64>) -> f64
    %w = arith.addf %u, %t : f64
    scf.yield %w : f64
  } else {
    %v = "enzyme.pop"(%k) : (!enzyme.Cache<f64>) -> f64
    %w = arith.mulf %v, %three : f64
    scf.yield %w : f64
  }
  return %r, %s : f64, f64
}

// push under an if in a loop; the condition is cached too
func.func @if_in_loop(%x: f64, %y: f64) -> (f64, f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f64
  %three = arith.constant 3.0 : f64
  %c = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %cp = "enzyme.init"() : () -> !enzyme.Cache<i1>
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %x) -> (f64) {
    %p = arith.cmpf ogt, %a, %three : f64
    "enzyme.push"(%cp, %p) : (!enzyme.Cache<i1>, i1) -> ()
    scf.if %p {
      %q = arith.mulf %a, %a : f64
      "enzyme.push"(%c, %q) : (!enzyme.Cache<f64>, f64) -> ()
    }
    %b = arith.addf %a, %y : f64
    scf.yield %b : f64
  }
  %s = scf.for %j = %c0 to %c4 step %c1 iter_args(%d = %zero) -> (f64) {
    %p = "enzyme.pop"(%cp) : (!enzyme.Cache<i1>) -> i1
    %v = scf.if %p -> (f64) {
      %u = "enzyme.pop"(%c) : (!enzyme.Cache<f64>) -> f64
      scf.yield %u : f64
    } else {
      scf.yield %y : f64
    }
    %m = arith.mulf %d, %three : f64
    %e = arith.addf %m, %v : f64
    scf.yield %e : f64
  }
  return %r, %s : f64, f64
}

// affine.for pair
func.func @affine_for(%x: f64, %y: f64) -> (f64, f64) {
  %zero = arith.constant 0.0 : f64
  %three = arith.constant 3.0 : f64
  %c = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %r = affine.for %i = 0 to 4 iter_args(%a = %x) -> (f64) {
    "enzyme.push"(%c, %a) : (!enzyme.Cache<f64>, f64) -> ()
    %b = arith.addf %a, %y : f64
    affine.yield %b : f64
  }
  %s = affine.for %j = 0 to 4 iter_args(%d = %zero) -> (f64) {
    %v = "enzyme.pop"(%c) : (!enzyme.Cache<f64>) -> f64
    %m = arith.mulf %d, %three : f64
    %e = arith.addf %m, %v : f64
    affine.yield %e : f64
  }
  return %r, %s : f64, f64
}

// 0 to 5 step 2 runs three times
func.func @step_remainder(%x: f64, %y: f64) -> (f64, f64) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %zero = arith.constant 0.0 : f64
  %three = arith.constant 3.0 : f64
  %c = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %r = scf.for %i = %c0 to %c5 step %c2 iter_args(%a = %x) -> (f64) {
    "enzyme.push"(%c, %a) : (!enzyme.Cache<f64>, f64) -> ()
    %b = arith.addf %a, %y : f64
    scf.yield %b : f64
  }
  %s = scf.for %j = %c0 to %c5 step %c2 iter_args(%d = %zero) -> (f64) {
    %v = "enzyme.pop"(%c) : (!enzyme.Cache<f64>) -> f64
    %m = arith.mulf %d, %three : f64
    %e = arith.addf %m, %v : f64
    scf.yield %e : f64
  }
  return %r, %s : f64, f64
}

// induction variable recomputed with step 2
func.func @iv_step(%x: f64, %y: f64) -> (f64, f64) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %zero = arith.constant 0.0 : f64
  %three = arith.constant 3.0 : f64
  %c = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %r = scf.for %i = %c0 to %c6 step %c2 iter_args(%a = %x) -> (f64) {
    %ii = arith.index_cast %i : index to i64
    %fi = arith.sitofp %ii : i64 to f64
    %w = arith.mulf %fi, %y : f64
    "enzyme.push"(%c, %w) : (!enzyme.Cache<f64>, f64) -> ()
    %b = arith.addf %a, %y : f64
    scf.yield %b : f64
  }
  %s = scf.for %j = %c0 to %c6 step %c2 iter_args(%d = %zero) -> (f64) {
    %v = "enzyme.pop"(%c) : (!enzyme.Cache<f64>) -> f64
    %m = arith.mulf %d, %three : f64
    %e = arith.addf %m, %v : f64
    scf.yield %e : f64
  }
  return %r, %s : f64, f64
}

// affine.for induction variable recomputed with lower bound 1
func.func @affine_iv(%x: f64, %y: f64) -> (f64, f64) {
  %zero = arith.constant 0.0 : f64
  %three = arith.constant 3.0 : f64
  %c = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %r = affine.for %i = 1 to 4 iter_args(%a = %x) -> (f64) {
    %ii = arith.index_cast %i : index to i64
    %fi = arith.sitofp %ii : i64 to f64
    %w = arith.mulf %fi, %y : f64
    "enzyme.push"(%c, %w) : (!enzyme.Cache<f64>, f64) -> ()
    %b = arith.addf %a, %y : f64
    affine.yield %b : f64
  }
  %s = affine.for %j = 1 to 4 iter_args(%d = %zero) -> (f64) {
    %v = "enzyme.pop"(%c) : (!enzyme.Cache<f64>) -> f64
    %m = arith.mulf %d, %three : f64
    %e = arith.addf %m, %v : f64
    affine.yield %e : f64
  }
  return %r, %s : f64, f64
}

// run-time upper bound below the lower bound: no iterations
func.func @negative_range(%x: f64, %y: f64, %n: index) -> (f64, f64) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0.0 : f64
  %three = arith.constant 3.0 : f64
  %c = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %r = scf.for %i = %c2 to %n step %c1 iter_args(%a = %x) -> (f64) {
    "enzyme.push"(%c, %a) : (!enzyme.Cache<f64>, f64) -> ()
    %b = arith.addf %a, %y : f64
    scf.yield %b : f64
  }
  %s = scf.for %j = %c2 to %n step %c1 iter_args(%d = %zero) -> (f64) {
    %v = "enzyme.pop"(%c) : (!enzyme.Cache<f64>) -> f64
    %m = arith.mulf %d, %three : f64
    %e = arith.addf %m, %v : f64
    scf.yield %e : f64
  }
  return %r, %s : f64, f64
}
