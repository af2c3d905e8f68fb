// Native execution takes over where a program is too large to interpret.

// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay compare %t/source.mlir %t/target.mlir --smt off | FileCheck %s
// RUN: %exits 3 mlir-assay compare %t/source.mlir %t/target.mlir --smt off --native off \
// RUN:   | FileCheck %s --check-prefix=OFF
// OFF: total: 3 inconclusive

// CHECK-LABEL: @agrees: tested on 1 input: run natively, since the source meets calls nest too deeply
// CHECK: assumes: MLIR's lowering keeps the meaning of both sides

// Nothing shows that the source is defined, so this is no finding.
// CHECK-LABEL: @differs: inconclusive: the source meets calls nest too deeply
// CHECK-NEXT: natively, source and target differ: result 0: 20000 vs 20001
// CHECK-NEXT: the interpreter does not bear that out

// With more steps, the interpreter sees the difference too.
// CHECK-LABEL: @replayed: miscompile
// CHECK: differs: result 0: 0 vs 4000000
// CHECK-NEXT: native: confirmed: result 0: 0 vs 4000000

//--- source.mlir
func.func private @count(%n: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %done = arith.cmpi eq, %n, %zero : i32
  cf.cond_br %done, ^end(%zero : i32), ^more
^more:
  %less = arith.subi %n, %one : i32
  %rest = call @count(%less) : (i32) -> i32
  %sum = arith.addi %rest, %one : i32
  cf.br ^end(%sum : i32)
^end(%result: i32):
  return %result : i32
}
func.func @agrees() -> i32 {
  %n = arith.constant 20000 : i32
  %0 = call @count(%n) : (i32) -> i32
  return %0 : i32
}
func.func @differs() -> i32 {
  %n = arith.constant 20000 : i32
  %0 = call @count(%n) : (i32) -> i32
  return %0 : i32
}
func.func @replayed() -> i32 {
  %0 = arith.constant 0 : i32
  return %0 : i32
}

//--- target.mlir
func.func @agrees() -> i32 {
  %0 = arith.constant 20000 : i32
  return %0 : i32
}
func.func @differs() -> i32 {
  %0 = arith.constant 20001 : i32
  return %0 : i32
}
func.func @replayed() -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %n = arith.constant 4000000 : i32
  %0 = scf.for %i = %zero to %n step %one iter_args(%sum = %zero) -> i32 : i32 {
    %next = arith.addi %sum, %one : i32
    scf.yield %next : i32
  }
  return %0 : i32
}
