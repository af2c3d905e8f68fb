// Loops that both programs run in step are proved for all trip counts.

// RUN: split-file %s %t && cd %t
// RUN: mlir-assay check slots.mlir -p sroa,mem2reg,canonicalize | FileCheck %s
// RUN: mlir-assay check while.mlir -p loop-invariant-code-motion | FileCheck %s
// RUN: mlir-assay check while.mlir -p convert-scf-to-cf | FileCheck %s
// CHECK: @f: proved

// A fault that no run and no unrolling reaches is no proof.
// RUN: mlir-opt slots.mlir --sroa --mem2reg \
// RUN:   | sed -E 's/(%[0-9]+) = llvm.xor (%[0-9]+), (%[0-9]+) : i64/%far = llvm.mlir.constant(1099511627775 : i64) : i64\n%low = llvm.and \3, %far : i64\n\1 = llvm.xor \2, %low : i64/' > late.mlir
// RUN: mlir-assay compare slots.mlir late.mlir | FileCheck %s --check-prefix=LATE
// LATE: @f: bounded (up to {{[0-9]+}} iterations

//--- slots.mlir
!pair = !llvm.struct<(i64, i64)>
llvm.func @f(%n: i64, %x: i64) -> i64 {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %one = llvm.mlir.constant(1 : i64) : i64
  %slot = llvm.alloca %one x !pair : (i64) -> !llvm.ptr
  %count = llvm.getelementptr %slot[0, 0] : (!llvm.ptr) -> !llvm.ptr, !pair
  %hash = llvm.getelementptr %slot[0, 1] : (!llvm.ptr) -> !llvm.ptr, !pair
  llvm.store %zero, %count : i64, !llvm.ptr
  llvm.store %x, %hash : i64, !llvm.ptr
  llvm.br ^head
^head:
  %i = llvm.load %count : !llvm.ptr -> i64
  %go = llvm.icmp "slt" %i, %n : i64
  llvm.cond_br %go, ^body, ^done
^body:
  %h = llvm.load %hash : !llvm.ptr -> i64
  %mixed = llvm.xor %h, %i : i64
  %next = llvm.mul %mixed, %x : i64
  llvm.store %next, %hash : i64, !llvm.ptr
  %j = llvm.add %i, %one : i64
  llvm.store %j, %count : i64, !llvm.ptr
  llvm.br ^head
^done:
  %r = llvm.load %hash : !llvm.ptr -> i64
  llvm.return %r : i64
}

//--- while.mlir
func.func @f(%n: i32, %x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r:2 = scf.while (%i = %c0, %a = %x) : (i32, i32) -> (i32, i32) {
    %go = arith.cmpi slt, %i, %n : i32
    scf.condition(%go) %i, %a : i32, i32
  } do {
  ^body(%i: i32, %a: i32):
    %b = scf.for %j = %c0 to %i step %c1 iter_args(%c = %a) -> i32 : i32 {
      %step = arith.muli %x, %y : i32
      %d = arith.xori %c, %j : i32
      %e = arith.addi %d, %step : i32
      scf.yield %e : i32
    }
    %next = arith.addi %i, %c1 : i32
    scf.yield %next, %b : i32, i32
  }
  return %r#1 : i32
}
