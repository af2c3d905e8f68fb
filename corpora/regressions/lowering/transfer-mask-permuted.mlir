// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-llvm)'
// ENTRY: f
// ARGUMENT: dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 16]]> : tensor<4x4xi16>
// ARGUMENT: dense<[11, 12, 13]> : vector<3xi16>
// ARGUMENT: 0 : index
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A transfer's bounds mask comes from the last dimension, whichever one its
// map names.

#map = affine_map<(d0, d1) -> (d0)>
module {
  func.func @f(%arg0: tensor<4x4xi16>, %arg1: vector<3xi16>, %arg2: index) -> tensor<4x4xi16> {
    %c2 = arith.constant 2 : index
    %0 = vector.transfer_write %arg1, %arg0[%arg2, %c2] {permutation_map = #map} : vector<3xi16>, tensor<4x4xi16>
    return %0 : tensor<4x4xi16>
  }
}
