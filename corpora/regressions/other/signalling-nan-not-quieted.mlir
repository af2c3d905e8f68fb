// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
// EXPECT: correct with mlir-opt 22.1.8
//
// x * 1.0 becomes x, so a signalling NaN is no longer quieted; only the NaN's
// bits can differ.

func.func @f(%x: f32) -> f32 {
  %one = arith.constant 1.0 : f32
  %r = arith.mulf %x, %one : f32
  return %r : f32
}
