// RUN: mlir-assay run %s --entry levels --arg '[[1, 2], [3, 4], [5, 6], [7, 8]]' | FileCheck %s
// RUN: %exits 3 mlir-assay run %s --entry uneven --arg 1 2>&1 | FileCheck %s --check-prefix UNEVEN

#pairs = #sparse_tensor.encoding<{map = (i, j) -> (i floordiv 2 : compressed, j : compressed, i mod 2 : dense)}>
#plain = #sparse_tensor.encoding<{map = (i, j, k) -> (i : compressed, j : compressed, k : dense)}>

// CHECK{LITERAL}: [[[1, 3], [2, 4]], [[5, 7], [6, 8]]]
func.func @levels(%t: tensor<4x2xi32, #pairs>) -> tensor<2x2x2xi32> {
  %l = sparse_tensor.reinterpret_map %t : tensor<4x2xi32, #pairs> to tensor<2x2x2xi32, #plain>
  %r = sparse_tensor.convert %l : tensor<2x2x2xi32, #plain> to tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}

// UNEVEN: undefined: a block does not divide its dimension
func.func @uneven(%t: tensor<3x2xi32>) -> tensor<3x2xi32, #pairs> {
  %r = sparse_tensor.convert %t : tensor<3x2xi32> to tensor<3x2xi32, #pairs>
  return %r : tensor<3x2xi32, #pairs>
}
