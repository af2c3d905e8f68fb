// Each kind of loop stays a loop in the core IR, with its bounds and subscripts.

// DEFINE: %{dump} = mlir-assay run %s --dump-core-ir 2>&1 --entry

// RUN: %{dump} tiled --arg 40 | FileCheck %s --check-prefix TILED
// TILED: function @2(%[[N:[0-9]+]]: i64)
// TILED: // scf.for at {{.*}}loops.mlir:[[@LINE+11]]:
// TILED: for %[[T:[0-9]+]]: i64 = 0 to %[[N]] step 32 carries %{{[0-9]+}} {
// TILED: for %[[I:[0-9]+]]: i64 = {{.*}} reduces %{{[0-9]+}} by Add { // from 0 to min(32, %[[N]] - %[[T]])
// TILED: Load {{.*}} // at 4*%[[T]] + 4*%[[I]]{{$}}
// TILED: OverflowIf {{.*}} "a loop's increment overflows"
func.func @tiled(%n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  %zero = arith.constant 0 : i32
  %m = memref.alloc(%n) : memref<?xi32>
  %sum = scf.for %t = %c0 to %n step %c32 iter_args(%outer = %zero) -> i32 {
    %size = affine.min affine_map<(t)[n] -> (32, n - t)>(%t)[%n]
    %part = scf.for %i = %c0 to %size step %c1 iter_args(%inner = %outer) -> i32 {
      %at = arith.addi %t, %i : index
      %x = memref.load %m[%at] : memref<?xi32>
      %next = arith.addi %inner, %x : i32
      scf.yield %next : i32
    }
    scf.yield %part : i32
  }
  return %sum : i32
}

// RUN: %{dump} unsigned --arg '200 : i8' | FileCheck %s --check-prefix UNSIGNED
// UNSIGNED: for %{{[0-9]+}}: i8 = 3 to %{{[0-9]+}} step 1 unsigned {
func.func @unsigned(%n: i8) {
  %c1 = arith.constant 1 : i8
  %c3 = arith.constant 3 : i8
  scf.for unsigned %i = %c3 to %n step %c1 : i8 {
  }
  return
}

// A stride that is known only at run time keeps its subscript apart.
// RUN: %{dump} triangle --arg 5 | FileCheck %s --check-prefix TRIANGLE
// TRIANGLE: function @2(%[[N:[0-9]+]]: i64)
// TRIANGLE: for %[[I:[0-9]+]]: i64 = {{.*}} { // from 1 to %[[N]]
// TRIANGLE: for %[[J:[0-9]+]]: i64 = {{.*}} step 2 { // from max(0, -3 + %[[I]]) to 1 + %[[I]]
// TRIANGLE: if %{{[0-9]+}} {
// TRIANGLE: Store {{.*}} // at %[[J]] + (-1 + %[[I]])*%[[N]]{{$}}
func.func @triangle(%n: index) {
  %one = arith.constant 1 : i8
  %m = memref.alloc(%n, %n) : memref<?x?xi8>
  affine.for %i = 1 to %n {
    affine.for %j = max affine_map<(i) -> (0, i - 3)>(%i) to affine_map<(i) -> (i + 1)>(%i) step 2 {
      affine.if affine_set<(i, j) : (i + j - 2 >= 0)>(%i, %j) {
        affine.store %one, %m[%i - 1, %j] : memref<?x?xi8>
      }
    }
  }
  return
}

// RUN: %{dump} parallel --arg 5 | FileCheck %s --check-prefix PARALLEL
// PARALLEL: function @2(%[[N:[0-9]+]]: i64)
// PARALLEL: // affine.parallel
// PARALLEL: parallel {
// PARALLEL-NEXT: for %[[I:[0-9]+]]: i64 = 0 to %[[N]] step 1 parallel reduces %[[SUM:[0-9]+]] by Add {
// PARALLEL-NEXT: for %[[J:[0-9]+]]: i64 = 0 to 4 step 2 parallel reduces %[[SUM]] by Add {
// PARALLEL-NEXT: IterationBegin
// PARALLEL: Store {{.*}} // at 4*%[[I]] + %[[J]]{{$}}
// PARALLEL: // scf.parallel
// PARALLEL: parallel {
// PARALLEL-NEXT: for %[[K:[0-9]+]]: i64 = 0 to %[[N]] step 1 parallel reduces %{{[0-9]+}} by Mul {
// PARALLEL: Load {{.*}} // at 4*%[[K]]{{$}}
func.func @parallel(%n: index) -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i8
  %m = memref.alloc(%n) : memref<?x4xi8>
  %sum = affine.parallel (%i, %j) = (0, 0) to (symbol(%n), 4) step (1, 2) reduce ("addi") -> i8 {
    affine.store %one, %m[%i, %j] : memref<?x4xi8>
    affine.yield %one : i8
  }
  %product = scf.parallel (%k) = (%c0) to (%n) step (%c1) init (%sum) -> i8 {
    %x = memref.load %m[%k, %c0] : memref<?x4xi8>
    scf.reduce(%x : i8) {
    ^bb0(%a: i8, %b: i8):
      %p = arith.muli %a, %b : i8
      scf.reduce.return %p : i8
    }
  }
  return %product : i8
}

// RUN: %{dump} matmul --arg 3 | FileCheck %s --check-prefix MATMUL
// MATMUL: function @2(%[[N:[0-9]+]]: i64)
// MATMUL: // linalg.matmul
// MATMUL: for %[[I:[0-9]+]]: i64 = 0 to 2 step 1 parallel {
// MATMUL: for %[[J:[0-9]+]]: i64 = 0 to 5 step 1 parallel {
// MATMUL: for %[[K:[0-9]+]]: i64 = 0 to %[[N]] step 1 reduction {
// MATMUL: Load {{.*}} // at 4*%[[K]] + (4*%[[I]])*%[[N]]{{$}}
// MATMUL: Load {{.*}} // at 4*%[[J]] + 20*%[[K]]{{$}}
// MATMUL: Store {{.*}} // at 20*%[[I]] + 4*%[[J]]{{$}}
// MATMUL: // arith.addf
// MATMUL: for %[[E:[0-9]+]]: i64 = 0 to 10 step 1 {
// MATMUL: Store {{.*}} // at 4*%[[E]]{{$}}
func.func @matmul(%n: index) {
  %a = tensor.empty(%n) : tensor<2x?xf32>
  %b = tensor.empty(%n) : tensor<?x5xf32>
  %c = tensor.empty() : tensor<2x5xf32>
  %d = linalg.matmul ins(%a, %b : tensor<2x?xf32>, tensor<?x5xf32>) outs(%c : tensor<2x5xf32>) -> tensor<2x5xf32>
  %e = arith.addf %d, %d : tensor<2x5xf32>
  return
}
