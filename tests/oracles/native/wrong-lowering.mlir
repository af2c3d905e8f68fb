// MLIR 22.1.8 compares only the low 32 bits of the index. No fault can be planted
// in the lowering, so this stands for one.

// REQUIRES: recorded-mlir

// A bug of the lowering is not held against the pass under test.
// RUN: mlir-assay check %s -p cse --native all | FileCheck %s --check-prefix=LOWERING
// LOWERING: @f: proved
// LOWERING-NEXT: native: lowering-fault: interpreter against native: result 0:
// LOWERING-NEXT: interpreted, the output of convert-scf-to-cf gives

// Nor can the lowering speak against a finding of its own bug.
// RUN: %exits 1 mlir-assay check %s -p convert-scf-to-cf | FileCheck %s --check-prefix=ACCUSED
// ACCUSED: native: not-confirmable: a native run needs convert-scf-to-cf itself

func.func @f(%a: i32, %b: i32) -> i32 {
  %unused = arith.addi %a, %b : i32
  %far = arith.constant 4294967296 : index
  %0 = scf.index_switch %far -> i32
  case 0 {
    scf.yield %a : i32
  }
  default {
    scf.yield %b : i32
  }
  return %0 : i32
}
