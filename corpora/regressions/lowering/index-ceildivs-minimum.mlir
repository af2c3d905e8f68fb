// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-index-to-llvm)'
// ENTRY: f
// ARGUMENT: -9223372036854775808 : index
// EXPECT: miscompile with mlir-opt 22.1.8
//
// ceildivs negates its dividend, so the least index gives the wrong sign.

module {
  func.func @f(%arg0: index) -> index {
    %c2 = arith.constant 2 : index
    %0 = index.ceildivs %arg0, %c2
    return %0 : index
  }
}
