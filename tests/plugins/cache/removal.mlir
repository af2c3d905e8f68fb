// RUN: %remove_caches %s | FileCheck %s --implicit-check-not='"enzyme.' --implicit-check-not=memref.alloc
// RUN: mlir-assay check %s -p remove-unnecessary-enzyme-ops --min-judged 100

// CHECK-LABEL: @last_in_first_out
// CHECK-NEXT: return %arg1, %arg0
func.func @last_in_first_out(%x: f64, %y: f64) -> (f64, f64) {
  %c = "enzyme.init"() : () -> !enzyme.Cache<f64>
  %unread = "enzyme.init"() : () -> !enzyme.Gradient<f64>
  "enzyme.push"(%c, %x) : (!enzyme.Cache<f64>, f64) -> ()
  "enzyme.push"(%c, %y) : (!enzyme.Cache<f64>, f64) -> ()
  "enzyme.set"(%unread, %x) : (!enzyme.Gradient<f64>, f64) -> ()
  %a = "enzyme.pop"(%c) : (!enzyme.Cache<f64>) -> f64
  %b = "enzyme.pop"(%c) : (!enzyme.Cache<f64>) -> f64
  %i = enzyme.ignore_derivatives %b : f64 -> f64
  return %a, %i : f64, f64
}

// CHECK-LABEL: @set_in_another_block
// CHECK: return %arg0
func.func @set_in_another_block(%x: f64) -> f64 {
  %g = "enzyme.init"() : () -> !enzyme.Gradient<f64>
  "enzyme.set"(%g, %x) : (!enzyme.Gradient<f64>, f64) -> ()
  cf.br ^next
^next:
  %v = "enzyme.get"(%g) : (!enzyme.Gradient<f64>) -> f64
  return %v : f64
}

// CHECK-LABEL: @gradients_swap
// CHECK: scf.for {{.*}} iter_args(%[[A:.*]] = %arg0, %[[B:.*]] = %arg1)
// CHECK-NEXT: scf.yield %[[B]], %[[A]]
func.func @gradients_swap(%x: f64, %y: f64, %n: index) -> (f64, f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %g = "enzyme.init"() : () -> !enzyme.Gradient<f64>
  %h = "enzyme.init"() : () -> !enzyme.Gradient<f64>
  "enzyme.set"(%g, %x) : (!enzyme.Gradient<f64>, f64) -> ()
  "enzyme.set"(%h, %y) : (!enzyme.Gradient<f64>, f64) -> ()
  scf.for %i = %c0 to %n step %c1 {
    %a = "enzyme.get"(%g) : (!enzyme.Gradient<f64>) -> f64
    %b = "enzyme.get"(%h) : (!enzyme.Gradient<f64>) -> f64
    "enzyme.set"(%g, %b) : (!enzyme.Gradient<f64>, f64) -> ()
    "enzyme.set"(%h, %a) : (!enzyme.Gradient<f64>, f64) -> ()
  }
  %r = "enzyme.get"(%g) : (!enzyme.Gradient<f64>) -> f64
  %s = "enzyme.get"(%h) : (!enzyme.Gradient<f64>) -> f64
  return %r, %s : f64, f64
}

// Two caches of one value share a buffer, whose size rounds up.
// CHECK-LABEL: @merged
// CHECK: memref.alloc() : memref<3xi32>
// CHECK: memref.dealloc
func.func @merged(%x: i32) -> i32 {
  %c = "enzyme.init"() : () -> !enzyme.Cache<i32>
  %d = "enzyme.init"() : () -> !enzyme.Cache<i32>
  %r = affine.for %i = -1 to 4 step 2 iter_args(%a = %x) -> i32 {
    "enzyme.push"(%c, %a) : (!enzyme.Cache<i32>, i32) -> ()
    "enzyme.push"(%d, %a) : (!enzyme.Cache<i32>, i32) -> ()
    %b = arith.muli %a, %x : i32
    affine.yield %b : i32
  } {enzyme.disable_mincut}
  %s = affine.for %j = -1 to 4 step 2 iter_args(%a = %r) -> i32 {
    %u = "enzyme.pop"(%c) : (!enzyme.Cache<i32>) -> i32
    %v = "enzyme.pop"(%d) : (!enzyme.Cache<i32>) -> i32
    %m = arith.muli %a, %u : i32
    %b = arith.subi %m, %v : i32
    affine.yield %b : i32
  }
  return %s : i32
}

// Both values come from the narrower %t and the induction variable.
// CHECK-LABEL: @recomputed
// CHECK: memref.alloc() : memref<4xi8>
// CHECK: memref.load
// CHECK-NEXT: arith.extsi
func.func @recomputed(%x: i32) -> i32 {
  %c = "enzyme.init"() : () -> !enzyme.Cache<i32>
  %d = "enzyme.init"() : () -> !enzyme.Cache<i32>
  %r = affine.for %i = 3 to 13 step 3 iter_args(%a = %x) -> i32 {
    %t = arith.trunci %a : i32 to i8
    %p = arith.extsi %t : i8 to i32
    %k = arith.index_cast %i : index to i32
    %q = arith.addi %p, %k : i32
    "enzyme.push"(%c, %p) : (!enzyme.Cache<i32>, i32) -> ()
    "enzyme.push"(%d, %q) : (!enzyme.Cache<i32>, i32) -> ()
    affine.yield %q : i32
  }
  %s = affine.for %j = 3 to 13 step 3 iter_args(%a = %r) -> i32 {
    %u = "enzyme.pop"(%c) : (!enzyme.Cache<i32>) -> i32
    %v = "enzyme.pop"(%d) : (!enzyme.Cache<i32>) -> i32
    %m = arith.muli %a, %u : i32
    %b = arith.subi %m, %v : i32
    affine.yield %b : i32
  }
  return %s : i32
}

// The induction variable is narrow, and its range is wider than half its type.
// CHECK-LABEL: @narrow_counter
// CHECK: tensor.empty() : tensor<5xi8>
func.func @narrow_counter(%x: i8) -> i8 {
  %low = arith.constant -120 : i8
  %high = arith.constant 50 : i8
  %step = arith.constant 40 : i8
  %c = "enzyme.init"() : () -> !enzyme.Cache<i8>
  %r = scf.for %i = %low to %high step %step iter_args(%a = %x) -> i8 : i8 {
    "enzyme.push"(%c, %a) : (!enzyme.Cache<i8>, i8) -> ()
    %b = arith.xori %a, %i : i8
    scf.yield %b : i8
  } {enzyme.cache_use_tensor}
  %s = scf.for %j = %low to %high step %step iter_args(%a = %r) -> i8 : i8 {
    %v = "enzyme.pop"(%c) : (!enzyme.Cache<i8>) -> i8
    %b = arith.subi %v, %a : i8
    scf.yield %b : i8
  }
  return %s : i8
}

// An inner size that is invariant adds a dimension; one that varies does not.
// CHECK-LABEL: @nests
// CHECK-DAG: memref.alloc(%{{.*}}) : memref<3x?xi32>
// CHECK-DAG: memref.alloc() : memref<3xmemref<?xi32>>
// CHECK: scf.for
// CHECK: memref.alloc(%{{.*}}) : memref<?xi32>
func.func @nests(%x: i32, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %square = "enzyme.init"() : () -> !enzyme.Cache<i32>
  %triangle = "enzyme.init"() : () -> !enzyme.Cache<i32>
  %bound = "enzyme.init"() : () -> !enzyme.Cache<index>
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %x) -> i32 {
    %p = scf.for %k = %c1 to %n step %c1 iter_args(%b = %a) -> i32 {
      "enzyme.push"(%square, %b) : (!enzyme.Cache<i32>, i32) -> ()
      %e = arith.addi %b, %x : i32
      scf.yield %e : i32
    }
    "enzyme.push"(%bound, %i) : (!enzyme.Cache<index>, index) -> ()
    %q = scf.for %k = %c0 to %i step %c1 iter_args(%b = %p) -> i32 {
      "enzyme.push"(%triangle, %b) : (!enzyme.Cache<i32>, i32) -> ()
      %e = arith.addi %b, %b : i32
      scf.yield %e : i32
    }
    scf.yield %q : i32
  }
  %s = scf.for %j = %c0 to %c3 step %c1 iter_args(%a = %r) -> i32 {
    %i = "enzyme.pop"(%bound) : (!enzyme.Cache<index>) -> index
    %q = scf.for %k = %c0 to %i step %c1 iter_args(%b = %a) -> i32 {
      %v = "enzyme.pop"(%triangle) : (!enzyme.Cache<i32>) -> i32
      %e = arith.subi %v, %b : i32
      scf.yield %e : i32
    }
    %p = scf.for %k = %c1 to %n step %c1 iter_args(%b = %q) -> i32 {
      %v = "enzyme.pop"(%square) : (!enzyme.Cache<i32>) -> i32
      %e = arith.subi %v, %b : i32
      scf.yield %e : i32
    }
    scf.yield %p : i32
  }
  return %s : i32
}

// CHECK-LABEL: @cached_in_one_arm
// CHECK: %[[SQUARE:.*]] = scf.if %arg1 -> (i32)
// CHECK: scf.if %arg1 -> (i32)
// CHECK-NEXT: scf.yield %[[SQUARE]]
func.func @cached_in_one_arm(%x: i32, %p: i1) -> i32 {
  %c = "enzyme.init"() : () -> !enzyme.Cache<i32>
  scf.if %p {
    %square = arith.muli %x, %x : i32
    "enzyme.push"(%c, %square) : (!enzyme.Cache<i32>, i32) -> ()
  } {enzyme.disable_mincut}
  %r = scf.if %p -> i32 {
    %v = "enzyme.pop"(%c) : (!enzyme.Cache<i32>) -> i32
    scf.yield %v : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}
