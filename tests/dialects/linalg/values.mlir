// RUN: mlir-assay run %s | FileCheck %s

#id = affine_map<(i) -> (i)>

func.func @main() -> (tensor<?x?xi32>, tensor<2xi32>, tensor<4xi32>,
                      memref<2x3xi32>, tensor<2xi32>, tensor<2x2x2xi32>,
                      tensor<2x3xi32>, tensor<2x2xf32>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %v = arith.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi32>
  %pair = arith.constant dense<[10, 100]> : tensor<2xi32>

  // CHECK: dense<{{\[}}[14, 32], [32, 77]]>
  %e32 = tensor.empty() : tensor<3x2xi32>
  %t = linalg.transpose ins(%m : tensor<2x3xi32>) outs(%e32 : tensor<3x2xi32>) permutation = [1, 0]
  %rows = tensor.dim %m, %c0 : tensor<2x3xi32>
  %e22 = tensor.empty(%rows, %rows) : tensor<?x?xi32>
  %zeros = linalg.fill ins(%zero : i32) outs(%e22 : tensor<?x?xi32>) -> tensor<?x?xi32>
  %product = linalg.matmul ins(%m, %t : tensor<2x3xi32>, tensor<3x2xi32>) outs(%zeros : tensor<?x?xi32>) -> tensor<?x?xi32>

  // A strided, dilated window, whose weights are also the initial value.
  // CHECK-NEXT: dense<[320, 630]>
  %convolved = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (2 * i + 2 * k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%v, %pair : tensor<5xi32>, tensor<2xi32>) outs(%pair : tensor<2xi32>) {
  ^bb0(%x: i32, %w: i32, %sum: i32):
    %p = arith.muli %x, %w : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>

  // CHECK-NEXT: dense<[50, 41, 122, 113]>
  %e4 = tensor.empty() : tensor<4xi32>
  %mapped = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i floordiv 2)>, affine_map<(i) -> (4 - i)>, #id],
      iterator_types = ["parallel"]}
      ins(%pair, %v : tensor<2xi32>, tensor<5xi32>) outs(%e4 : tensor<4xi32>) {
  ^bb0(%a: i32, %b: i32, %unused: i32):
    %ten = arith.constant 10 : i32
    %i = linalg.index 0 : index
    %n = arith.index_cast %i : index to i32
    %tens = arith.muli %b, %ten : i32
    %x = arith.addi %a, %tens : i32
    %y = arith.subi %x, %ten : i32
    %z = arith.addi %y, %n : i32
    linalg.yield %z : i32
  } -> tensor<4xi32>

  // In place, on a column of a memref.
  // CHECK-NEXT: dense<{{\[}}[7, 14, 7], [7, 14, 7]]>
  %seven = arith.constant 7 : i32
  %buffer = memref.alloc() : memref<2x3xi32>
  linalg.fill ins(%seven : i32) outs(%buffer : memref<2x3xi32>)
  %column = memref.subview %buffer[0, 1] [2, 1] [1, 1] : memref<2x3xi32> to memref<2xi32, strided<[3], offset: 1>>
  linalg.add ins(%column, %column : memref<2xi32, strided<[3], offset: 1>>, memref<2xi32, strided<[3], offset: 1>>)
             outs(%column : memref<2xi32, strided<[3], offset: 1>>)

  // An empty reduction leaves its initial value.
  // CHECK-NEXT: dense<[10, 100]>
  %none = tensor.empty(%c0) : tensor<2x?xi32>
  %kept = linalg.reduce { arith.muli } ins(%none : tensor<2x?xi32>) outs(%pair : tensor<2xi32>) dimensions = [1]

  // CHECK-NEXT: dense<{{\[\[}}[1, 2], [4, 5]], {{\[}}[3, 7], [6, 7]]]>
  %e222 = tensor.empty() : tensor<2x2x2xi32>
  %packed = linalg.pack %m padding_value(%seven : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]
      into %e222 : tensor<2x3xi32> -> tensor<2x2x2xi32>
  // CHECK-NEXT: dense<{{\[}}[1, 2, 3], [4, 5, 6]]>
  %e23 = tensor.empty() : tensor<2x3xi32>
  %unpacked = linalg.unpack %packed outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]
      into %e23 : tensor<2x2x2xi32> -> tensor<2x3xi32>

  // CHECK-NEXT: dense<{{\[}}[0.5, 1.0], [0.5, 0.0]]>
  %logits = arith.constant dense<[[500.0, 3.0], [500.0, -900.0]]> : tensor<2x2xf32>
  %weights = linalg.softmax dimension(0) ins(%logits : tensor<2x2xf32>) outs(%logits : tensor<2x2xf32>) -> tensor<2x2xf32>

  return %product, %convolved, %mapped, %buffer, %kept, %packed, %unpacked, %weights
    : tensor<?x?xi32>, tensor<2xi32>, tensor<4xi32>, memref<2x3xi32>, tensor<2xi32>, tensor<2x2x2xi32>, tensor<2x3xi32>, tensor<2x2xf32>
}
