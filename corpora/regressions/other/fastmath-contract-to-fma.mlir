// RUN: mlir-opt %s --pass-pipeline='builtin.module(math-uplift-to-fma)'
// EXPECT: correct with mlir-opt 22.1.8
//
// Both ops carry contract, so one rounding (1.0) may replace two (0.0).

func.func @f(%a: f32, %b: f32, %c: f32) -> f32 {
  %p = arith.mulf %a, %b fastmath<contract> : f32
  %r = arith.addf %p, %c fastmath<contract> : f32
  return %r : f32
}
