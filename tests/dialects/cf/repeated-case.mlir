// Nothing says which of two cases for one value wins, so a pass may take either.

// RUN: %exits 3 mlir-assay check %s -p canonicalize | FileCheck %s
// CHECK: @f: unsupported: a cf.switch with two cases for one value

func.func @f(%flag: i8, %x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  cf.switch %flag : i8, [default: ^end(%zero : i32), 0: ^end(%zero : i32), 0: ^other]
^other:
  cf.br ^end(%x : i32)
^end(%result: i32):
  return %result : i32
}
