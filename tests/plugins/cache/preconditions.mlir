// Outside its preconditions, the pass leaves a cache or a gradient in place.
// RUN: %remove_caches %s | FileCheck %s
// RUN: mlir-assay check %s -p remove-unnecessary-enzyme-ops

func.func private @use(i32)
func.func private @drain(!enzyme.Cache<i32>)

// CHECK-LABEL: @other_bound
// CHECK: enzyme.push
// CHECK: enzyme.pop
func.func @other_bound(%x: i32) {
  %c = "enzyme.init"() : () -> !enzyme.Cache<i32>
  affine.for %i = 0 to 4 {
    "enzyme.push"(%c, %x) : (!enzyme.Cache<i32>, i32) -> ()
  }
  affine.for %j = 0 to 3 {
    %v = "enzyme.pop"(%c) : (!enzyme.Cache<i32>) -> i32
    func.call @use(%v) : (i32) -> ()
  }
  return
}

// The inner counts are 0, 1, 2 in both nests, so they do not mirror.
// CHECK-LABEL: @triangle_not_reversed
// CHECK: enzyme.push
// CHECK: enzyme.pop
func.func @triangle_not_reversed(%x: i32) {
  %c = "enzyme.init"() : () -> !enzyme.Cache<i32>
  affine.for %i = 0 to 3 {
    affine.for %k = 0 to affine_map<(d) -> (d)>(%i) {
      "enzyme.push"(%c, %x) : (!enzyme.Cache<i32>, i32) -> ()
    }
  }
  affine.for %j = 0 to 3 {
    affine.for %k = 0 to affine_map<(d) -> (d)>(%j) {
      %v = "enzyme.pop"(%c) : (!enzyme.Cache<i32>) -> i32
      func.call @use(%v) : (i32) -> ()
    }
  }
  return
}

// CHECK-LABEL: @other_condition
// CHECK: enzyme.push
// CHECK: enzyme.pop
func.func @other_condition(%x: i32, %p: i1, %q: i1) {
  %c = "enzyme.init"() : () -> !enzyme.Cache<i32>
  scf.if %p {
    "enzyme.push"(%c, %x) : (!enzyme.Cache<i32>, i32) -> ()
  }
  scf.if %q {
    %v = "enzyme.pop"(%c) : (!enzyme.Cache<i32>) -> i32
    func.call @use(%v) : (i32) -> ()
  }
  return
}

// CHECK-LABEL: @other_depth
// CHECK: enzyme.push
// CHECK: enzyme.pop
func.func @other_depth(%x: i32) -> i32 {
  %c = "enzyme.init"() : () -> !enzyme.Cache<i32>
  affine.for %i = 0 to 4 {
    "enzyme.push"(%c, %x) : (!enzyme.Cache<i32>, i32) -> ()
  }
  %v = "enzyme.pop"(%c) : (!enzyme.Cache<i32>) -> i32
  return %v : i32
}

// CHECK-LABEL: @escapes
// CHECK-COUNT-2: enzyme.push
// CHECK: enzyme.pop
func.func @escapes(%x: i32, %y: i32) -> i32 {
  %c = "enzyme.init"() : () -> !enzyme.Cache<i32>
  "enzyme.push"(%c, %x) : (!enzyme.Cache<i32>, i32) -> ()
  "enzyme.push"(%c, %y) : (!enzyme.Cache<i32>, i32) -> ()
  call @drain(%c) : (!enzyme.Cache<i32>) -> ()
  %v = "enzyme.pop"(%c) : (!enzyme.Cache<i32>) -> i32
  return %v : i32
}

// CHECK-LABEL: @set_in_another_kind_of_region
// CHECK: affine.for
// CHECK-NEXT: enzyme.get
// CHECK: scf.execute_region
// CHECK-NEXT: enzyme.set
func.func @set_in_another_kind_of_region(%x: i32) {
  %g = "enzyme.init"() : () -> !enzyme.Gradient<i32>
  "enzyme.set"(%g, %x) : (!enzyme.Gradient<i32>, i32) -> ()
  affine.for %i = 0 to 4 {
    %v = "enzyme.get"(%g) : (!enzyme.Gradient<i32>) -> i32
    %w = arith.addi %v, %x : i32
    scf.execute_region {
      "enzyme.set"(%g, %w) : (!enzyme.Gradient<i32>, i32) -> ()
      scf.yield
    }
    func.call @use(%v) : (i32) -> ()
  }
  return
}
