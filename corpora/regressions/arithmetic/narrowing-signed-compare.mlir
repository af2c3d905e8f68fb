// RUN: mlir-opt %s --pass-pipeline='builtin.module(arith-int-range-narrowing{int-bitwidths-supported=32})'
// ENTRY: f
// ARGUMENT: 1 : i32
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A signed comparison is narrowed although its operands fit only as unsigned
// numbers.

module {
  func.func @f(%arg0: i32) -> i1 {
    %0 = arith.index_castui %arg0 : i32 to index
    %c2147483648 = arith.constant 2147483648 : index
    %1 = arith.cmpi slt, %0, %c2147483648 : index
    return %1 : i1
  }
}
