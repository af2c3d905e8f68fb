// RUN: mlir-opt %s --pass-pipeline='builtin.module(math-expand-ops)'
// ENTRY: f
// ARGUMENT: 1 : i3
// EXPECT: miscompile with mlir-opt 22.1.8
//
// The halving search of ctlz miscounts where the width is no power of two.

module {
  func.func @f(%arg0: i3) -> i3 {
    %0 = math.ctlz %arg0 : i3
    return %0 : i3
  }
}
