// Each pass is judged against its own input, and each function gets its first
// wrong step.

// DEFINE: %{plugins} = --load-pass-plugin %test_plugins/misbehaving.so
// DEFINE: %{check} = mlir-assay check %s %{plugins}
// DEFINE: %{sub} = misbehave{how=swap op=arith.subi}
// DEFINE: %{shift} = misbehave{how=swap op=arith.shrui}

// RUN: %exits 1 %{check} -p 'cse,%{sub},sccp,%{shift},convert-arith-to-llvm' | FileCheck %s
// RUN: %exits 1 %{check} -p 'func.func(cse,%{sub},sccp,%{shift}),convert-arith-to-llvm' --opt mlir-opt | FileCheck %s
// CHECK: @difference: miscompile in misbehave
// CHECK: step: misbehave, pass 2 of the pipeline
// CHECK: @shifted: miscompile in misbehave
// CHECK: step: misbehave, pass 4 of the pipeline
// CHECK: @square: proved

// A later pass neither undoes the fault, nor excuses it, nor hides it.
// RUN: %exits 1 %{check} -p 'cse,%{sub},%{sub}' --json | FileCheck %s --check-prefix=JSON
// RUN: %exits 1 %{check} -p 'cse,%{sub},convert-arith-to-llvm{index-bitwidth=32}' --json | FileCheck %s --check-prefix=JSON
// RUN: %exits 1 %{check} -p 'cse,%{sub},convert-arith-to-spirv,convert-func-to-spirv' --json | FileCheck %s --check-prefix=JSON
// RUN: %exits 1 %{check} -p 'cse,%{sub},convert-arith-to-llvm' --lower-with convert-func-to-llvm --json | FileCheck %s --check-prefix=JSON
// RUN: %exits 1 %{check} -p 'cse,%{sub},misbehave{how=decline op=arith.muli}' --json | FileCheck %s --check-prefixes=JSON,DECLINED
// RUN: %exits 1 %{check} -p 'cse,%{sub},misbehave{how=invalid op=arith.muli}' --json | FileCheck %s --check-prefixes=JSON,INVALID
// RUN: %exits 1 %{check} -p 'cse,%{sub},misbehave{how=segfault op=arith.muli}' --json | FileCheck %s --check-prefixes=JSON,CRASH
// RUN: %exits 1 %{check} -p 'cse,%{sub},misbehave{how=segfault op=arith.muli}' --json --opt mlir-opt | FileCheck %s --check-prefixes=JSON,CRASH
// RUN: %exits 1 %{check} -p 'cse,%{sub},misbehave{how=spin op=arith.muli}' --json --timeout 0.3 | FileCheck %s --check-prefixes=JSON,HANG
// JSON: "function":"difference",{{.*}}"pass":"misbehave",{{.*}}"step":{"first":2,"last":2,"pass":"misbehave"},{{.*}}"verdict":"miscompile"
// DECLINED-NEXT: "step":{"first":3,{{.*}}"verdict":"declined"
// INVALID-NEXT: "step":{"first":3,{{.*}}"verdict":"invalid-ir"
// CRASH-NEXT: "reason":"segmentation fault{{.*}}"step":{"first":3,{{.*}}"verdict":"crash"
// HANG-NEXT: "step":{"first":3,{{.*}}"verdict":"hang"

// RUN: %exits 1 mlir-assay reduce %s %{plugins} -o %t.mlir \
// RUN:   -p 'cse,%{sub},%{sub},misbehave{how=segfault op=arith.muli}' | FileCheck %s --check-prefix=REDUCED
// RUN: FileCheck %s --check-prefix=ALONE < %t.mlir
// REDUCED: miscompile in misbehave
// ALONE: pass-pipeline='builtin.module(func.func(misbehave{how=swap{{[^,]*}}'

// RUN: rm -rf %t.out && %exits 1 mlir-assay fuzz --seeds %s %{plugins} --cases 20 -o %t.out \
// RUN:   -p '%{sub},%{sub},misbehave{how=segfault op=arith.muli}' | FileCheck %s --check-prefix=FUZZ
// FUZZ: miscompile in misbehave

// Only the pass that is there to hide symbols may do so.
// RUN: %{check} -p 'cse,symbol-privatize{exclude=square},symbol-dce'

// A step that is not judged leaves its functions without a clean verdict.
// RUN: %exits 3 %{check} -p 'cse,convert-func-to-spirv' --entry square | FileCheck %s --check-prefix=UNJUDGED
// UNJUDGED: @square: unsupported
// UNJUDGED: step: convert-func-to-spirv, pass 2 of the pipeline

func.func @difference(%a: i32, %b: i32) -> i32 {
  %0 = arith.subi %a, %b : i32
  return %0 : i32
}

func.func @shifted(%a: i32, %b: i32) -> i32 {
  %0 = arith.shrui %a, %b : i32
  return %0 : i32
}

func.func @square(%a: i32, %b: i32) -> i32 {
  %0 = arith.addi %a, %b : i32
  %1 = arith.addi %a, %b : i32
  %2 = arith.muli %0, %1 : i32
  return %2 : i32
}
