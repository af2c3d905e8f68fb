// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})'
// ENTRY: f
// ARGUMENT: 1 : index
// ARGUMENT: dense<[15]> : tensor<1xi32>
// ARGUMENT: 21 : i32
// EXPECT: miscompile with mlir-opt 22.1.8
//
// Two results of an scf.index_switch share a buffer, and one is overwritten in
// place while the other is still read.

#map = affine_map<(d0) -> (d0)>
module {
  func.func @f(%arg0: index, %arg1: tensor<1xi32>, %arg2: i32) -> tensor<1xi32> {
    %0:2 = scf.index_switch %arg0 -> tensor<1xi32>, tensor<1xi32> 
    default {
      scf.yield %arg1, %arg1 : tensor<1xi32>, tensor<1xi32>
    }
    %1 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%0#1 : tensor<1xi32>) {
    ^bb0(%out: i32):
      linalg.yield %arg2 : i32
    } -> tensor<1xi32>
    return %0#0 : tensor<1xi32>
  }
}
