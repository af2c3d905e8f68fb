// Defined inputs are found without the solver where many sizes depend on each other.

// RUN: mlir-assay check %s -p 'linalg-generalize-named-ops,canonicalize' --smt off --json | FileCheck %s
// CHECK-COUNT-2: "inputs":{{[1-9][0-9]+}},{{.*}}"verdict":"tested"

func.func @strided(%in: tensor<?x?x?x?xi8>, %window: tensor<?x?x?x?xi8>, %out: tensor<?x?x?x?xi8>) -> tensor<2x3x4x5xi8> {
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<[3, 2]> : tensor<2xi64>, dilations = dense<2> : tensor<2xi64>}
      ins(%in, %window : tensor<?x?x?x?xi8>, tensor<?x?x?x?xi8>) outs(%out : tensor<?x?x?x?xi8>) -> tensor<?x?x?x?xi8>
  %fixed = tensor.cast %r : tensor<?x?x?x?xi8> to tensor<2x3x4x5xi8>
  return %fixed : tensor<2x3x4x5xi8>
}

func.func @tiles(%plain: tensor<?x?xi8>, %packed: tensor<3x2x16x8xi8>, %x: i8) -> tensor<3x2x16x8xi8> {
  %r = linalg.pack %plain padding_value(%x : i8) inner_dims_pos = [0, 1] inner_tiles = [16, 8] into %packed
      : tensor<?x?xi8> -> tensor<3x2x16x8xi8>
  %twice = arith.addi %r, %r : tensor<3x2x16x8xi8>
  %once = arith.subi %twice, %r : tensor<3x2x16x8xi8>
  return %once : tensor<3x2x16x8xi8>
}
