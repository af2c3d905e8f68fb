// A reduced finding is confirmed, and a campaign audits the interpreter.

// DEFINE: %{plugin} = --load-pass-plugin %test_plugins/faulty-patterns.so
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %exits 1 mlir-assay reduce %root/tests/driver/Inputs/wrong.mlir -p faulty-patterns %{plugin} -o reduced.mlir \
// RUN:   | FileCheck %s --check-prefix=CONFIRMED
// CONFIRMED: native: confirmed: result 0:

// RUN: %exits 1 mlir-assay check reduced.mlir %{plugin} --opt mlir-opt | FileCheck %s --check-prefix=CONFIRMED

// RUN: %exits 1 mlir-assay fuzz %planted --cases 10 -o out
// RUN: cat out/findings/*/report.md | FileCheck %s --check-prefix=REPORT
// REPORT: native: confirmed:
// RUN: cat out/findings/*/finding.json | FileCheck %s --check-prefix=STORED
// STORED: "status": "confirmed"
// RUN: mlir-assay report out -o all.md && FileCheck %s --check-prefix=REPORT < all.md

// RUN: mlir-assay fuzz %planted -p cse --cases 8 --native all -o audited --json 2> summary.txt \
// RUN:   | FileCheck %s --check-prefix=AUDITS
// AUDITS: "native_audits":{"agrees":{{[1-8]}}
// RUN: FileCheck %s --check-prefix=SUMMARY < summary.txt
// SUMMARY: native audits of the interpreter: {{[1-8]}} agrees
