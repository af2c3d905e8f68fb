// MLIR's crash reproducer names its own pipeline. The search outlives each
// crash, and drops the other passes and the option that does not matter.

// DEFINE: %{plugin} = --load-pass-plugin=%test_plugins/misbehaving.so
// RUN: not mlir-opt %s %{plugin} --mlir-pass-pipeline-crash-reproducer=%t.mlir \
// RUN:   --pass-pipeline='builtin.module(cse,func.func(misbehave{how=segfault op=arith.subi}))'
// RUN: %exits 1 mlir-assay check %t.mlir %{plugin} | FileCheck %s --check-prefix=VERDICT
// RUN: %exits 1 mlir-assay reduce %t.mlir %{plugin} -o - | FileCheck %s

// VERDICT: crash in misbehave
// CHECK: builtin.module(func.func(misbehave{how=segfault}))
// CHECK: func.func
// CHECK-NEXT: arith.subi
// CHECK-NEXT: return
func.func @f(%a: i32, %b: i32) -> i32 {
  %0 = arith.addi %a, %b : i32
  %1 = arith.subi %0, %b : i32
  %2 = arith.muli %1, %a : i32
  return %2 : i32
}

// A first case without functions does not spoil a pipeline that nests on them.
// RUN: printf 'module {}\n// ---%%s\n' -- > %t.two.mlir
// RUN: cat %s >> %t.two.mlir
// RUN: %exits 1 mlir-assay check %t.two.mlir %{plugin} -p 'func.func(misbehave{how=segfault})'
