// A reduced finding is confirmed, and a campaign audits the interpreter.

// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: %exits 1 mlir-assay reduce %root/corpora/regressions/other/peel-back-zero-trip.mlir -o reduced.mlir \
// RUN:   | FileCheck %s --check-prefix=CONFIRMED
// CONFIRMED: native: confirmed: result 0:

// RUN: %exits 1 mlir-assay check reduced.mlir --opt mlir-opt | FileCheck %s --check-prefix=CONFIRMED

// RUN: %exits 1 mlir-assay fuzz tiling-parallel --cases 40 --smt off -o out
// RUN: cat out/findings/*/report.md | FileCheck %s --check-prefix=REPORT
// REPORT: native: confirmed:
// RUN: cat out/findings/*/finding.json | FileCheck %s --check-prefix=STORED
// STORED: "status": "confirmed"
// RUN: mlir-assay report out -o all.md && FileCheck %s --check-prefix=REPORT < all.md

// RUN: mlir-assay fuzz mem2reg-memref --cases 8 --smt off --native all -o audited --json 2> summary.txt \
// RUN:   | FileCheck %s --check-prefix=AUDITS
// AUDITS: "native_audits":{"agrees":{{[1-8]}}
// RUN: FileCheck %s --check-prefix=SUMMARY < summary.txt
// SUMMARY: native audits of the interpreter: {{[1-8]}} agrees

// A bug of the lowering is not held against the pass under test.
// RUN: mlir-assay check switch.mlir -p cse --native all | FileCheck %s --check-prefix=LOWERING
// LOWERING: @f: proved
// LOWERING-NEXT: native: lowering-fault: interpreter against native: result 0:
// LOWERING-NEXT: interpreted, the output of convert-scf-to-cf gives

// Nor can the lowering speak against a finding of its own bug.
// RUN: %exits 1 mlir-assay check switch.mlir -p convert-scf-to-cf | FileCheck %s --check-prefix=ACCUSED
// ACCUSED: native: not-confirmable: a native run needs convert-scf-to-cf itself

//--- switch.mlir
// MLIR 22 compares only the low 32 bits of the index.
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
