// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{allow-unknown-ops=true bufferize-function-boundaries=true})'
// ENTRY: f
// ARGUMENT: 1 : i32
// ARGUMENT: dense<[15]> : tensor<1xi32>
// ARGUMENT: dense<[[59]]> : tensor<1x1xi32>
// ARGUMENT: 0 : index
// EXPECT: miscompile with mlir-opt 22.1.8
//
// With allow-unknown-ops, an outer tensor is overwritten inside affine.for,
// whose next iteration reads it.

module {
  func.func @f(%arg0: i32, %arg1: tensor<1xi32>, %arg2: tensor<1x1xi32>, %arg3: index) -> tensor<1x1xi32> {
    %c0 = arith.constant 0 : index
    %0 = affine.for %arg4 = 0 to 2 iter_args(%arg5 = %arg2) -> (tensor<1x1xi32>) {
      %extracted = tensor.extract %arg1[%arg3] : tensor<1xi32>
      %1 = arith.addi %extracted, %arg0 : i32
      %inserted = tensor.insert %1 into %arg1[%c0] : tensor<1xi32>
      %inserted_slice = tensor.insert_slice %inserted into %arg5[0, 0] [1, 1] [1, 1] : tensor<1xi32> into tensor<1x1xi32>
      affine.yield %inserted_slice : tensor<1x1xi32>
    }
    return %0 : tensor<1x1xi32>
  }
}
