// RUN: cp %s %t.mlir
// RUN: %exits 2 mlir-assay reduce %t.mlir -p cse -o %t.mlir 2>&1 | FileCheck %s --check-prefix=SAME
// SAME: -o names the input

// RUN: rm -f %t.out
// RUN: %exits 2 mlir-assay reduce %s -p cse -o %t.out 2>&1 | FileCheck %s --check-prefix=RIGHT
// RUN: not test -e %t.out
// RIGHT: does not fail, so there is nothing to reduce: 1 unchanged

// RUN: %exits 2 mlir-assay reduce %s --test %t.missing -o - 2>&1 | FileCheck %s --check-prefix=SCRIPT
// SCRIPT: not a file that can be run

// RUN: %exits 2 mlir-assay reduce %s --test %S/Inputs/holds --test-arg absent -o - 2>&1 \
// RUN:   | FileCheck %s --check-prefix=DULL
// DULL: the input is not interesting

// An interrupt leaves the best case so far.
// RUN: rm -f %t.count
// RUN: mlir-assay reduce %s --test %S/Inputs/interrupts --test-arg %t.count -o %t.out \
// RUN:   | FileCheck %s --check-prefix=STOPPED
// RUN: FileCheck %s --check-prefix=BEST < %t.out
// STOPPED: stopped early: reduced 4 ops to 3
// BEST: func.func @f(%arg0: i32, %arg1: i32) {
// BEST-NEXT: arith.subi

// Other reducers can use the oracles.
// DEFINE: %{test} = env MLIR_ASSAY=mlir-assay %root/scripts/still-fails
// DEFINE: %{faulty} = -p faulty-patterns --load-pass-plugin %test_plugins/faulty-patterns.so
// RUN: %exits 1 %{test} %{faulty} %s
// RUN: %exits 0 %{test} --zero --verdict miscompile %{faulty} %s
// RUN: %exits 0 %{test} --verdict crash %{faulty} %s

func.func @f(%a: i32, %b: i32) -> i32 {
  %0 = arith.subi %a, %b : i32
  %1 = arith.muli %0, %a : i32
  return %1 : i32
}
