// Whatever a pass does to one chunk, the chunks around it are still judged.

// DEFINE: %{check} = mlir-assay check %s --load-pass-plugin %test_plugins/misbehaving.so

// RUN: %exits 1 %{check} -p 'cse,misbehave{how=segfault}' | FileCheck %s --check-prefixes=CHECK,SEGFAULT
// RUN: %exits 1 %{check} -p 'cse,misbehave{how=fatal}' | FileCheck %s --check-prefixes=CHECK,FATAL
// RUN: %exits 1 %{check} -p 'cse,misbehave{how=exit}' | FileCheck %s --check-prefixes=CHECK,EXITS
// RUN: %exits 1 %{check} -p 'cse,misbehave{how=recurse}' | FileCheck %s --check-prefixes=CHECK,RECURSE
// RUN: %exits 1 %{check} -p 'cse,misbehave{how=memory}' --memory-limit 256 | FileCheck %s --check-prefixes=CHECK,MEMORY
// RUN: %exits 1 %{check} -p 'cse,misbehave{how=spin}' --timeout 0.2 | FileCheck %s --check-prefixes=CHECK,HANG
// RUN: %exits 1 %{check} -p 'cse,misbehave{how=sleep}' --timeout 0.2 | FileCheck %s --check-prefixes=CHECK,HANG
// RUN: %exits 1 %{check} -p 'misbehave{how=invalid},cse' | FileCheck %s --check-prefixes=CHECK,INVALID
// RUN: %exits 1 %{check} -p 'cse,misbehave{how=contract}' | FileCheck %s --check-prefixes=CHECK,CONTRACT
// RUN: %exits 1 %{check} -p 'misbehave{how=swap}' | FileCheck %s --check-prefixes=CHECK,SWAP
// RUN: %{check} -p 'cse,misbehave{how=decline}' | FileCheck %s --check-prefixes=CHECK,DECLINE
// RUN: %{check} -p 'cse,misbehave{how=silent}' | FileCheck %s --check-prefixes=CHECK,SILENT
// RUN: %{check} -p 'cse,misbehave{how=chatter}' | FileCheck %s --check-prefixes=CHECK,CHATTER

// A death that does not repeat is no finding.
// RUN: rm -rf %t && %{check} -p 'misbehave{how=segfault once=%t}' | FileCheck %s --check-prefixes=CHECK,ONCE

// Nor is invalid IR that does not. What a pass does to its process reaches
// neither the next chunk nor the next edit of a reduction.
// RUN: rm -rf %t && %{check} -p 'misbehave{how=invalid once=%t}' | FileCheck %s
// RUN: %exits 1 %{check} -p 'misbehave{how=taint}' | FileCheck %s --check-prefixes=CHECK,TAINT
// RUN: %exits 1 mlir-assay reduce %s --load-pass-plugin %test_plugins/misbehaving.so -p 'misbehave{how=taint}' -o %t.mlir
// RUN: FileCheck %s --check-prefix=REDUCED < %t.mlir
// REDUCED: arith.subi

// CHECK: testing builtin.module({{.*}}func.func(misbehave{{.*}}) of plugin 'misbehaving' on MLIR
// CHECK-NEXT: :[[#@LINE+1]]: @before: unchanged
func.func @before(%a: i8) -> i8 {
  return %a : i8
}

// -----

// SEGFAULT-NEXT: crash in misbehave: segmentation fault (SIGSEGV)
// SEGFAULT-NEXT: stack: writeThrough
// FATAL-NEXT: crash in misbehave: aborted (SIGABRT): LLVM ERROR: the pass gave up
// EXITS-NEXT: crash in misbehave: exited with status 0
// RECURSE-NEXT: crash in misbehave: stack overflow
// RECURSE-NEXT: stack: recurse
// MEMORY-NEXT: crash in misbehave: used more than 256 MB of memory
// HANG-NEXT: hang in misbehave: did not end within 0.2 s
// INVALID-NEXT: invalid-ir in misbehave: operand #0 does not dominate this use
// TAINT-NEXT: invalid-ir in misbehave: empty block
// CONTRACT-NEXT: broken-invariant in misbehave: a promise was not kept
// DECLINE-NEXT: declined in misbehave: cannot handle this op
// SILENT-NEXT: declined in misbehave: the pass failed without a diagnostic
// CHATTER-NEXT: @victim: unchanged
// ONCE-NEXT: @victim: unchanged
// ONCE-NEXT: a worker's death did not repeat in a fresh one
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
