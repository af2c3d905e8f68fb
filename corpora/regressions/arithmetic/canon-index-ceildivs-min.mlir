// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
// ENTRY: f
// EXPECT: miscompile with mlir-opt 22.1.8
//
// The fold of index.ceildivs gives the wrong sign for the least index.

module {
  func.func @f() -> index {
    %c-9223372036854775808 = arith.constant -9223372036854775808 : index
    %c2 = arith.constant 2 : index
    %0 = index.ceildivs %c-9223372036854775808, %c2
    return %0 : index
  }
}
