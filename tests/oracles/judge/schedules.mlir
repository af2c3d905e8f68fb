// A schedule is judged step by step, wherever it is kept and whatever runs it.
// Its last step works on the whole module, and has a liberty that would excuse
// any difference.

// DEFINE: %{plugins} = --load-pass-plugin %test_plugins/misbehaving.so
// DEFINE: %{check} = mlir-assay check %s %{plugins}
// DEFINE: %{preloaded} = transform-preload-library{transform-library-paths=%S/Inputs/hidden-fault.mlir},transform-interpreter

// RUN: %exits 1 %{check} --schedule %S/Inputs/hidden-fault.mlir | FileCheck %s
// RUN: %exits 1 %{check} --schedule %S/Inputs/hidden-fault.mlir --opt mlir-opt | FileCheck %s
// RUN: %exits 1 %{check} -p '%{preloaded}' | FileCheck %s
// RUN: %exits 1 %{check} -p '%{preloaded}' --opt mlir-opt | FileCheck %s
// CHECK: @difference: miscompile in transform-interpreter
// CHECK: step: transform.apply_registered_pass "misbehave" at {{.*}}hidden-fault.mlir:8
// CHECK: @sum: proved

// RUN: %exits 1 %{check} --schedule %S/Inputs/hidden-fault.mlir --json | FileCheck %s --check-prefix=JSON
// JSON: "pass":"transform-interpreter",{{.*}}"step":{"file":"{{.*}}hidden-fault.mlir","first":1,"last":1,"line":8,"op":"transform.apply_registered_pass","pass":"misbehave"}

// The correct twin.
// RUN: sed 's/arith.subf/arith.addf/' %S/Inputs/hidden-fault.mlir > %t.right.mlir
// RUN: %{check} --schedule %t.right.mlir | FileCheck %s --check-prefix=RIGHT
// RIGHT: total: 2 proved

// A later step that crashes is named as well.
// RUN: sed 's/"convert-arith-to-llvm" with options = {[^}]*}/"inline" with options = {"default-pipeline" = "misbehave{how=segfault op=arith.addf}"}/' \
// RUN:   %S/Inputs/hidden-fault.mlir > %t.crash.mlir
// RUN: %exits 1 %{check} --schedule %t.crash.mlir | FileCheck %s --check-prefix=CRASH
// CRASH: @difference: miscompile in transform-interpreter
// CRASH: crash in transform-interpreter
// CRASH: step: transform.apply_registered_pass "inline" at {{.*}}crash.mlir:19

// The reduced case shows the fault to `check`, and runs in a stock tool.
// RUN: %exits 1 mlir-assay reduce %s %{plugins} --schedule %S/Inputs/hidden-fault.mlir -o %t.mlir
// RUN: %exits 1 mlir-assay check %t.mlir %{plugins} | FileCheck %s --check-prefix=REDUCED
// RUN: %exits 1 mlir-assay check %t.mlir %{plugins} --opt mlir-opt | FileCheck %s --check-prefix=REDUCED
// RUN: not grep -e arith.addf -e apply_cse %t.mlir
// REDUCED: miscompile in transform-interpreter

func.func @difference(%a: f32, %b: f32) -> f32 {
  %0 = arith.subf %a, %b : f32
  return %0 : f32
}

func.func @sum(%a: f32, %b: f32) -> f32 {
  %0 = arith.addf %a, %b : f32
  return %0 : f32
}
