// What the structured ops leave undefined. Each run names its reason.

// DEFINE: %{stops} = %exits 3 mlir-assay run %s --entry
// RUN: %{stops} shapes | FileCheck %s --check-prefix=SHAPES
// RUN: %{stops} window | FileCheck %s --check-prefix=WINDOW
// RUN: %{stops} tiles | FileCheck %s --check-prefix=TILES
// RUN: %{stops} slice | FileCheck %s --check-prefix=SLICE
// RUN: %{stops} overflow | FileCheck %s --check-prefix=OVERFLOW
// RUN: %{stops} inBounds | FileCheck %s --check-prefix=IN-BOUNDS
// RUN: %{stops} overlappingThreads | FileCheck %s --check-prefix=RACE
// RUN: %{stops} carriedDependence | FileCheck %s --check-prefix=RACE
// RUN: %{stops} parallelSum | FileCheck %s --check-prefix=RACE
// RUN: %{stops} shiftInPlace | FileCheck %s --check-prefix=RACE

// SHAPES: undefined{{.*}}shapes do not agree
func.func @shapes() -> tensor<2xi32> {
  %c3 = arith.constant 3 : index
  %three = tensor.empty(%c3) : tensor<?xi32>
  %two = tensor.empty() : tensor<2xi32>
  %r = linalg.copy ins(%three : tensor<?xi32>) outs(%two : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// WINDOW: undefined{{.*}}indexing map is out of bounds
func.func @window() -> tensor<2xi32> {
  %c2 = arith.constant 2 : index
  %short = tensor.empty(%c2) : tensor<?xi32>
  %two = tensor.empty() : tensor<2xi32>
  %r = linalg.conv_1d ins(%short, %two : tensor<?xi32>, tensor<2xi32>) outs(%two : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// TILES: undefined{{.*}}does not divide
func.func @tiles() -> tensor<2x2xi32> {
  %c3 = arith.constant 3 : index
  %three = tensor.empty(%c3) : tensor<?xi32>
  %tiles = tensor.empty() : tensor<2x2xi32>
  %r = linalg.pack %three inner_dims_pos = [0] inner_tiles = [2] into %tiles : tensor<?xi32> -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// SLICE: undefined{{.*}}slice out of bounds
func.func @slice() -> tensor<2xi32> {
  %c1 = arith.constant 1 : index
  %three = tensor.empty() : tensor<3xi32>
  %r = tensor.extract_slice %three[%c1] [2] [2] : tensor<3xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}

// OVERFLOW: affine expression overflows
func.func @overflow() -> index {
  %large = arith.constant 0x4000000000000000 : index
  %r = affine.apply affine_map<(x) -> (x * 2)>(%large)
  return %r : index
}

// IN-BOUNDS: undefined{{.*}}out of bounds
func.func @inBounds() -> vector<2xi32> {
  %c2 = arith.constant 2 : index
  %pad = arith.constant 0 : i32
  %three = tensor.empty() : tensor<3xi32>
  %r = vector.transfer_read %three[%c2], %pad {in_bounds = [true]} : tensor<3xi32>, vector<2xi32>
  return %r : vector<2xi32>
}

// RACE: undefined{{.*}}race
func.func @overlappingThreads() -> tensor<3xi32> {
  %two = arith.constant dense<1> : tensor<2xi32>
  %three = tensor.empty() : tensor<3xi32>
  %r = scf.forall (%i) in (2) shared_outs(%out = %three) -> tensor<3xi32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %two into %out[%i] [2] [1] : tensor<2xi32> into tensor<3xi32>
    }
  }
  return %r : tensor<3xi32>
}

func.func @carriedDependence() {
  %buffer = memref.alloca() : memref<3xi32>
  affine.parallel (%i) = (0) to (2) {
    %x = affine.load %buffer[%i + 1] : memref<3xi32>
    affine.store %x, %buffer[%i] : memref<3xi32>
  }
  return
}

func.func @parallelSum() -> tensor<i32> {
  %two = arith.constant dense<1> : tensor<2xi32>
  %zero = arith.constant dense<0> : tensor<i32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["parallel"]}
      ins(%two : tensor<2xi32>) outs(%zero : tensor<i32>) {
  ^bb0(%x: i32, %sum: i32):
    %s = arith.addi %x, %sum : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}

func.func @shiftInPlace() {
  %buffer = memref.alloca() : memref<3xi32>
  %low = memref.subview %buffer[0] [2] [1] : memref<3xi32> to memref<2xi32, strided<[1]>>
  %high = memref.subview %buffer[1] [2] [1] : memref<3xi32> to memref<2xi32, strided<[1], offset: 1>>
  linalg.copy ins(%high : memref<2xi32, strided<[1], offset: 1>>) outs(%low : memref<2xi32, strided<[1]>>)
  return
}
