// RUN: mlir-opt %s --pass-pipeline='builtin.module(math-expand-ops)'
// ENTRY: f
// ARGUMENT: 0x7FC00000 : f32
// EXPECT: miscompile with mlir-opt 22.1.8
//
// ceil goes through i64, which is poison for NaN, infinities and large values.

module {
  func.func @f(%arg0: f32) -> f32 {
    %0 = math.ceil %arg0 : f32
    return %0 : f32
  }
}
