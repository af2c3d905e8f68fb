// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-math-to-funcs)'
// ENTRY: f
// ARGUMENT: 1.0 : f32
// ARGUMENT: 11 : i64
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A pure op becomes a function that branches on its operand, which may be
// poison.

module {
  func.func @f(%arg0: f32, %arg1: i64) {
    %0 = ub.poison : i32
    %1 = math.fpowi %arg0, %0 : f32, i32
    return
  }
}
