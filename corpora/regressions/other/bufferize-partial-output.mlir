// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize)'
// EXPECT: disputed with mlir-opt 22.1.8
//
// An init whose block argument is unused is not copied although the output map
// covers only the diagonal.

func.func @f(%in: tensor<3xi32>, %init: tensor<3x3xi32>) -> tensor<3x3xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>],
                       iterator_types = ["parallel"]}
      ins(%in : tensor<3xi32>) outs(%init : tensor<3x3xi32>) {
  ^bb0(%x: i32, %o: i32):
    linalg.yield %x : i32
  } -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}
