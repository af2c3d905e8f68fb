// RUN: mlir-opt %s --pass-pipeline='builtin.module(arith-expand)'
// ENTRY: f
// ARGUMENT: -0.0 : f32
// EXPECT: miscompile with mlir-opt 22.1.8
//
// maximumf becomes a comparison that does not order the two zeros.

module {
  func.func @f(%arg0: f32) -> f32 {
    %0 = arith.subf %arg0, %arg0 : f32
    %1 = arith.maximumf %0, %arg0 : f32
    return %1 : f32
  }
}
