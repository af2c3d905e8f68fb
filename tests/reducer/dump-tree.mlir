// `check` names the first wrong step of a dump, however it was printed.

// DEFINE: %{dump} = mlir-opt %s -o /dev/null --mlir-print-ir-after-all \
// DEFINE:   --load-pass-plugin=%test_plugins/faulty-patterns.so \
// DEFINE:   --pass-pipeline='builtin.module(cse,func.func(sccp,faulty-patterns),canonicalize)'

// RUN: rm -rf %t && mkdir %t
// RUN: %{dump} --mlir-print-ir-tree-dir=%t/after
// RUN: %exits 1 mlir-assay check %t/after | FileCheck %s
// RUN: %{dump} --mlir-print-ir-tree-dir=%t/whole --mlir-print-ir-before-all \
// RUN:   --mlir-print-ir-module-scope --mlir-disable-threading
// RUN: %exits 1 mlir-assay check %t/whole | FileCheck %s

// CHECK: func_func_callee/{{.*}}_faulty-patterns.mlir: @f: miscompile in faulty-patterns
// CHECK-NOT: canonicalize

// RUN: mlir-opt %s -o /dev/null --cse --mlir-print-ir-after-all --mlir-print-ir-tree-dir=%t/one
// RUN: %exits 2 mlir-assay check %t/one 2>&1 | FileCheck %s --check-prefix=ONE
// ONE: no two dumps to compare

func.func private @callee(%a: i32, %b: i32) -> i32 {
  %0 = arith.subi %a, %b : i32
  return %0 : i32
}
func.func @f(%a: i32, %b: i32) -> i32 {
  %0 = call @callee(%a, %b) : (i32, i32) -> i32
  return %0 : i32
}
