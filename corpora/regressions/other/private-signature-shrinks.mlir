// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)'
// EXPECT: correct with mlir-opt 22.1.8
//
// A private function loses an argument and a result, so only @f can be compared
// one to one.

func.func private @both(%x: i32, %y: i32) -> (i32, i32) {
  %a = arith.muli %x, %x : i32
  %b = arith.addi %y, %y : i32
  return %a, %b : i32, i32
}
func.func @f(%x: i32, %y: i32) -> i32 {
  %r:2 = call @both(%x, %y) : (i32, i32) -> (i32, i32)
  return %r#1 : i32
}
