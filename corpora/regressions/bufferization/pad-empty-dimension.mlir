// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A pad with an empty dimension becomes a subview that the verifier rejects.

module {
  func.func @f(%arg0: tensor<1x0xi32>, %arg1: i32) {
    %padded = tensor.pad %arg0 low[0, 0] high[0, 0] {
    ^bb0(%arg2: index, %arg3: index):
      tensor.yield %arg1 : i32
    } : tensor<1x0xi32> to tensor<1x0xi32>
    return
  }
}
