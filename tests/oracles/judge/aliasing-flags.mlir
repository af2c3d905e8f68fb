// An affine pass takes its arguments to be distinct, and only that pass. A
// finding carries the flag under which it was made.

// DEFINE: %{hoist} = -p affine-loop-invariant-code-motion

// RUN: mlir-assay check %s %{hoist}
// RUN: %exits 1 mlir-assay check %s %{hoist} --alias-arguments | FileCheck %s
// CHECK: miscompile in affine-loop-invariant-code-motion
// CHECK: needs: aliasing
// RUN: %exits 1 mlir-assay check %s %{hoist} --alias-arguments --json | FileCheck %s --check-prefix=JSON
// JSON: "needs":["aliasing"]

// RUN: mlir-opt %s --affine-loop-invariant-code-motion -o %t.hoisted.mlir
// RUN: mlir-assay compare %s %t.hoisted.mlir --distinct-arguments

// RUN: %exits 2 mlir-assay check %s %{hoist} --alias-arguments --distinct-arguments 2>&1 | FileCheck %s --check-prefix=BOTH
// BOTH: give --distinct-arguments or --alias-arguments, not both

// RUN: %exits 1 mlir-assay reduce %s %{hoist} --alias-arguments -o %t.mlir
// RUN: %exits 1 mlir-assay check %t.mlir | FileCheck %s
// RUN: %exits 1 mlir-assay reduce %t.mlir -o %t.again.mlir | FileCheck %s
// RUN: %exits 1 mlir-assay check %t.again.mlir | FileCheck %s
// RUN: mlir-assay check %t.mlir --distinct-arguments

// RUN: rm -rf %t && %exits 1 mlir-assay fuzz --seeds %s %{hoist} --alias-arguments --cases 16 --smt all -o %t
// RUN: mlir-assay replay %t --add %t/corpus | FileCheck %s --check-prefix=REPLAY
// RUN: mlir-assay replay %t/corpus | FileCheck %s --check-prefix=REPLAY
// RUN: mlir-assay report %t -o - | FileCheck %s --check-prefix=REPORT
// REPLAY: still failing (miscompile) [needs aliasing]
// REPORT: mlir-assay check input.mlir --alias-arguments
// REPORT: save this as `main.mlir`

func.func @f(%from: memref<4xi32>, %to: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    %x = affine.load %from[0] : memref<4xi32>
    %y = arith.addi %x, %x : i32
    affine.store %y, %to[%i] : memref<4xi32>
  }
  return
}
