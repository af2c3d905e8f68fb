// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// Where cf.switch names a block twice, only one edge's operands become buffers.

module {
  func.func @f(%arg0: tensor<1xi8>, %arg1: i8) {
    cf.br ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb1
    cf.switch %arg1 : i8, [
      default: ^bb2(%arg0 : tensor<1xi8>),
      0: ^bb1,
      0: ^bb2(%arg0 : tensor<1xi8>)
    ]
  ^bb2(%0: tensor<1xi8>):  // 2 preds: ^bb1, ^bb1
    return
  }
}
