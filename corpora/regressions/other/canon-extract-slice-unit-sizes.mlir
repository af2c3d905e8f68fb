// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// Folding a constant into a rank-reducing extract_slice moves its sizes to
// other dimensions.

module {
  func.func @f(%arg0: tensor<?x2x2xi32>, %arg1: index) -> tensor<1x2xi32> {
    %c0 = arith.constant 0 : index
    %extracted_slice = tensor.extract_slice %arg0[%c0, %arg1, 1] [1, 2, 1] [1, 1, 1] : tensor<?x2x2xi32> to tensor<1x2xi32>
    return %extracted_slice : tensor<1x2xi32>
  }
}
