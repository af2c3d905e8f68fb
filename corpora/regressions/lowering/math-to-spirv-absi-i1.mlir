// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-math-to-spirv)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// math.absi of i1 gives a SPIR-V integer op, which takes no booleans.

module {
  func.func @f() {
    %false = arith.constant false
    %0 = math.absi %false : i1
    return
  }
}
