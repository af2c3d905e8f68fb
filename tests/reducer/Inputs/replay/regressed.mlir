// RUN: mlir-opt %s --pass-pipeline='builtin.module(faulty-patterns)'
// EXPECT: correct with mlir-opt 1.0
func.func @f(%a: i32, %b: i32) -> i32 {
  %0 = arith.subi %a, %b : i32
  return %0 : i32
}
