// MLIR 22 leaves a null operand on the branch here, which its printer cannot
// survive. The finding must not be lost with the text of the output.

// RUN: %exits 1 mlir-assay check %s -p remove-dead-values | FileCheck %s

// CHECK: invalid-ir in remove-dead-values

func.func @f() -> i32 {
  %true = arith.constant true
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  cf.cond_br %true, ^join(%one : i32), ^other
^other:
  cf.br ^join(%two : i32)
^join(%r: i32):
  return %r : i32
}
