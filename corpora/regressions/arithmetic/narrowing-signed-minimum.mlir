// RUN: mlir-opt %s --pass-pipeline='builtin.module(arith-int-range-narrowing{int-bitwidths-supported=8})'
// ENTRY: f
// ARGUMENT: 234 : i9
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A signed minimum is narrowed although its operands fit only as unsigned
// numbers.

module {
  func.func @f(%arg0: i9) -> i9 {
    %c0_i9 = arith.constant 0 : i9
    %0 = arith.maxsi %arg0, %c0_i9 : i9
    %1 = arith.minsi %0, %c0_i9 : i9
    return %1 : i9
  }
}
