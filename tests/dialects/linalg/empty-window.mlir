// An empty window is a defined input, and tiling keeps its result.

// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay compare %t/source.mlir %t/target.mlir --smt off | FileCheck %s
// CHECK: miscompile
// CHECK: tensor<0xi32>
// RUN: mlir-assay check %t/source.mlir -p 'assay-tile{tile-size=2}' --smt off | FileCheck %s --check-prefix=TILED
// TILED: total: 1 tested{{$}}

//--- source.mlir
func.func @conv(%in: tensor<?xi32>, %window: tensor<?xi32>, %out: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.conv_1d ins(%in, %window : tensor<?xi32>, tensor<?xi32>) outs(%out : tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

//--- target.mlir
func.func @conv(%in: tensor<?xi32>, %window: tensor<?xi32>, %out: tensor<3xi32>) -> tensor<3xi32> {
  %c0 = arith.constant 0 : index
  %first = tensor.extract %window[%c0] : tensor<?xi32>
  %r = linalg.conv_1d ins(%in, %window : tensor<?xi32>, tensor<?xi32>) outs(%out : tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}
