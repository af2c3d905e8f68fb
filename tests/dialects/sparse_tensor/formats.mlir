// A sparse tensor means its dense values: as written, after sparsification,
// after code generation, and natively.
// RUN: mlir-assay run %s | FileCheck %s
// RUN: mlir-opt %s -sparse-reinterpret-map -sparsification -o %t.loops.mlir
// RUN: mlir-assay run %t.loops.mlir | FileCheck %s
// RUN: mlir-opt %s -sparsification-and-bufferization -o %t.buffers.mlir
// RUN: mlir-assay run %t.buffers.mlir --entry main | FileCheck %s
// RUN: mlir-opt %s -sparsifier=enable-runtime-library=false \
// RUN:   | mlir-runner -entry-point-result=void -shared-libs=%runner_libs | FileCheck %s

#rows = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
#columns = #sparse_tensor.encoding<{map = (i, j) -> (j : compressed, i : compressed)}>
#list = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton)}>

func.func @main() {
  %dense = arith.constant dense<[[0, 2, 0], [3, 0, 4]]> : tensor<2x3xi32>
  %x = arith.constant dense<[1, 10, 100]> : tensor<3xi32>
  %zero = arith.constant dense<0> : tensor<2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index

  // CHECK: 403
  %a = sparse_tensor.convert %dense : tensor<2x3xi32> to tensor<2x3xi32, #rows>
  %ax = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a, %x : tensor<2x3xi32, #rows>, tensor<3xi32>) outs(%zero : tensor<2xi32>) {
  ^bb0(%p: i32, %q: i32, %sum: i32):
    %product = arith.muli %p, %q : i32
    %next = arith.addi %sum, %product : i32
    linalg.yield %next : i32
  } -> tensor<2xi32>
  %second = tensor.extract %ax[%c1] : tensor<2xi32>
  vector.print %second : i32

  // CHECK-NEXT: 3
  %b = sparse_tensor.convert %dense : tensor<2x3xi32> to tensor<2x3xi32, #columns>
  %values = sparse_tensor.values %b : tensor<2x3xi32, #columns> to memref<?xi32>
  %first = memref.load %values[%c0] : memref<?xi32>
  vector.print %first : i32

  // CHECK-NEXT: 3
  %c = sparse_tensor.convert %dense : tensor<2x3xi32> to tensor<2x3xi32, #list>
  %entries = sparse_tensor.number_of_entries %c : tensor<2x3xi32, #list>
  vector.print %entries : index
  return
}
