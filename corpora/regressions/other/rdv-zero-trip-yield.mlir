// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values{canonicalize=false})'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// In a loop that never runs, an op is erased while the yield still uses it.

module {
  func.func @f(%arg0: tensor<1xi32>, %arg1: index, %arg2: i32) -> tensor<1xi32> {
    %0 = affine.for %arg3 = 0 to 0 iter_args(%arg4 = %arg0) -> (tensor<1xi32>) {
      %inserted = tensor.insert %arg2 into %arg4[%arg1] : tensor<1xi32>
      affine.yield %inserted : tensor<1xi32>
    }
    return %0 : tensor<1xi32>
  }
}
