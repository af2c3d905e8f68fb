// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries})'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// In a function of two blocks, an insertion is made in place although its
// destination is returned later.

module {
  func.func @f(%arg0: tensor<1xi32>, %arg1: tensor<1xi32>, %arg2: index) -> tensor<1xi32> {
    cf.br ^bb1
  ^bb1:  // pred: ^bb0
    %inserted_slice = tensor.insert_slice %arg1 into %arg0[%arg2] [1] [1] : tensor<1xi32> into tensor<1xi32>
    return %arg0 : tensor<1xi32>
  }
}
