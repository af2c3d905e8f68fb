// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A dead block argument is removed, but the operand stays on a branch whose
// value is live elsewhere.
// See llvm/llvm-project#217015

func.func @f(%c: i1, %x: i32, %y: i32) -> i32 {
  %sum = arith.addi %x, %y : i32
  cf.cond_br %c, ^left, ^right
^left:
  cf.br ^join(%x : i32)
^right:
  cf.br ^join(%sum : i32)
^join(%unused: i32):
  return %x : i32
}
