// Enzyme's caches and gradients.

// RUN: mlir-assay run %s --entry longStack | FileCheck %s --check-prefix=LONG
// RUN: %exits 3 mlir-assay run %s --entry freshInLoop | FileCheck %s --check-prefix=FRESH
// RUN: mlir-assay run %s --entry buffers | FileCheck %s --check-prefix=BUFFERS
// RUN: mlir-assay run %s --entry throughCall | FileCheck %s --check-prefix=CALL
// RUN: %exits 3 mlir-assay run %s --entry emptyPop | FileCheck %s --check-prefix=EMPTY
// RUN: mlir-assay run %s --entry parallel | FileCheck %s --check-prefix=PARALLEL

// The entries 0..99 come back as 99..0, so the sum of entry * position is
// 99 * 4950 - 328350.
// LONG: 161700 : index
func.func @longStack() -> index {
  %c0 = arith.constant 0 : index
  %c = "enzyme.init"() : () -> !enzyme.Cache<index>
  affine.for %i = 0 to 100 {
    "enzyme.push"(%c, %i) : (!enzyme.Cache<index>, index) -> ()
  }
  %sum = affine.for %j = 0 to 100 iter_args(%partial = %c0) -> index {
    %v = "enzyme.pop"(%c) : (!enzyme.Cache<index>) -> index
    %term = arith.muli %v, %j : index
    %next = arith.addi %partial, %term : index
    affine.yield %next : index
  }
  return %sum : index
}

// The second iteration does not see what the first one left.
// FRESH: undefined{{.*}}pop of an empty cache
// EMPTY: undefined{{.*}}pop of an empty cache
func.func @freshInLoop() {
  affine.for %i = 0 to 2 {
    %c = "enzyme.init"() : () -> !enzyme.Cache<index>
    affine.if affine_set<(d) : (d == 0)>(%i) {
      "enzyme.push"(%c, %i) : (!enzyme.Cache<index>, index) -> ()
    } else {
      %v = "enzyme.pop"(%c) : (!enzyme.Cache<index>) -> index
    }
  }
  return
}

func.func @emptyPop() -> i32 {
  %one = arith.constant 1 : i32
  %c = "enzyme.init"() : () -> !enzyme.Cache<i32>
  "enzyme.push"(%c, %one) : (!enzyme.Cache<i32>, i32) -> ()
  %a = "enzyme.pop"(%c) : (!enzyme.Cache<i32>) -> i32
  %b = "enzyme.pop"(%c) : (!enzyme.Cache<i32>) -> i32
  return %b : i32
}

// A memref is held by reference, and a tensor by value.
// BUFFERS: 7 : i32
// BUFFERS: dense<[1, 2]>
// BUFFERS: dense<[7, 2]>
// BUFFERS: dense<[1, 2]>
func.func @buffers() -> (i32, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %seven = arith.constant 7 : i32
  %t = arith.constant dense<[1, 2]> : tensor<2xi32>
  %m = memref.alloc() : memref<i32>
  %memrefs = "enzyme.init"() : () -> !enzyme.Cache<memref<i32>>
  %tensors = "enzyme.init"() : () -> !enzyme.Cache<tensor<2xi32>>
  %g = "enzyme.init"() : () -> !enzyme.Gradient<tensor<2xi32>>
  "enzyme.push"(%memrefs, %m) : (!enzyme.Cache<memref<i32>>, memref<i32>) -> ()
  "enzyme.push"(%tensors, %t) : (!enzyme.Cache<tensor<2xi32>>, tensor<2xi32>) -> ()
  "enzyme.set"(%g, %t) : (!enzyme.Gradient<tensor<2xi32>>, tensor<2xi32>) -> ()
  memref.store %seven, %m[] : memref<i32>
  %copy = "enzyme.get"(%g) : (!enzyme.Gradient<tensor<2xi32>>) -> tensor<2xi32>
  %changed = tensor.insert %seven into %copy[%c0] : tensor<2xi32>
  %same = "enzyme.pop"(%memrefs) : (!enzyme.Cache<memref<i32>>) -> memref<i32>
  %loaded = memref.load %same[] : memref<i32>
  %popped = "enzyme.pop"(%tensors) : (!enzyme.Cache<tensor<2xi32>>) -> tensor<2xi32>
  %kept = "enzyme.get"(%g) : (!enzyme.Gradient<tensor<2xi32>>) -> tensor<2xi32>
  return %loaded, %popped, %changed, %kept : i32, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>
}

func.func private @fill(%g: !enzyme.Gradient<f32>) {
  %half = arith.constant 0.5 : f32
  %v = enzyme.ignore_derivatives %half : f32 -> f32
  "enzyme.set"(%g, %v) : (!enzyme.Gradient<f32>, f32) -> ()
  return
}

// CALL: {{0.5|5.0+e-01}} : f32
func.func @throughCall() -> f32 {
  %g = "enzyme.init"() : () -> !enzyme.Gradient<f32>
  call @fill(%g) : (!enzyme.Gradient<f32>) -> ()
  %v = "enzyme.get"(%g) : (!enzyme.Gradient<f32>) -> f32
  return %v : f32
}

// Iterations of equal indices are paired, and not the last with the first.
// PARALLEL: 5 : i64
func.func @parallel() -> i64 {
  %c = "enzyme.init"() : () -> !enzyme.Cache<index>
  affine.parallel (%i) = (0) to (3) {
    "enzyme.push"(%c, %i) : (!enzyme.Cache<index>, index) -> ()
  }
  %sum = affine.parallel (%j) = (0) to (3) reduce ("addi") -> i64 {
    %v = "enzyme.pop"(%c) : (!enzyme.Cache<index>) -> index
    %term = arith.muli %v, %j : index
    %wide = arith.index_cast %term : index to i64
    affine.yield %wide : i64
  }
  return %sum : i64
}
