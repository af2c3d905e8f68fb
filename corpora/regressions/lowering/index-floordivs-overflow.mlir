// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-index-to-llvm)'
// ENTRY: f
// ARGUMENT: -1 : index
// EXPECT: miscompile with mlir-opt 22.1.8
//
// floordivs and ceildivs also compute the quotient that they do not select,
// and that division can overflow.

module {
  func.func @f(%arg0: index) {
    %c-9223372036854775807 = arith.constant -9223372036854775807 : index
    %0 = index.floordivs %c-9223372036854775807, %arg0
    return
  }
}
