// RUN: mlir-opt %s --pass-pipeline='builtin.module(arith-expand{include-f4e2m1=true})'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// An extension from f4E2M1FN goes through f32, and then uses truncf for a
// wider result.

module {
  func.func @f(%arg0: f4E2M1FN) {
    %0 = arith.extf %arg0 : f4E2M1FN to f64
    return
  }
}
