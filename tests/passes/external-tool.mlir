// The chunks go to the tool in one batch, and a failure is pinned on its own.

// DEFINE: %{check} = mlir-assay check %s --opt mlir-opt \
// DEFINE:   --load-pass-plugin %test_plugins/misbehaving.so

// RUN: %exits 1 %{check} -p 'misbehave{how=swap}' | FileCheck %s --check-prefixes=CHECK,SWAP
// RUN: %exits 1 %{check} -p 'misbehave{how=fatal}' | FileCheck %s --check-prefixes=CHECK,FATAL
// RUN: %exits 1 %{check} -p 'misbehave{how=sleep}' --timeout 1 | FileCheck %s --check-prefixes=CHECK,HANG
// RUN: %exits 1 %{check} -p 'misbehave{how=invalid}' | FileCheck %s --check-prefixes=CHECK,INVALID
// RUN: %exits 1 %{check} -p 'misbehave{how=contract}' | FileCheck %s --check-prefixes=CHECK,CONTRACT
// RUN: %{check} -p 'misbehave{how=decline}' | FileCheck %s --check-prefixes=CHECK,DECLINE

// CHECK: testing builtin.module(func.func(misbehave{{.*}})) of tool {{.*}}mlir-opt (MLIR {{[0-9.]+}})
// CHECK-NEXT: :[[#@LINE+1]]: @before: unchanged
func.func @before(%a: i8) -> i8 {
  return %a : i8
}

// -----

// FATAL-NEXT: crash in misbehave: aborted (SIGABRT): LLVM ERROR: the pass gave up
// FATAL: MisbehavePass::runOnOperation
// HANG-NEXT: hang in misbehave: did not end within 1.0 s
// INVALID-NEXT: invalid-ir in misbehave: operand #0 does not dominate this use
// CONTRACT-NEXT: broken-invariant in misbehave: a promise was not kept
// DECLINE-NEXT: declined in misbehave: cannot handle this op
// SWAP-NEXT: :[[#@LINE+1]]: @victim: miscompile in misbehave
func.func @victim(%a: i8, %b: i8) -> i8 {
  %0 = arith.subi %a, %b : i8
  return %0 : i8
}

// -----

// CHECK: :[[#@LINE+1]]: @after: unchanged
func.func @after(%a: i8) -> i8 {
  return %a : i8
}
