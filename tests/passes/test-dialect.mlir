// Only mlir-opt has the test dialect, so only there can its ops accuse a pass.

// DEFINE: %{check} = mlir-assay check %s -p 'misbehave{how=contract}' \
// DEFINE:   --load-pass-plugin %test_plugins/misbehaving.so
// RUN: %exits 3 %{check} | FileCheck %s --check-prefix=LINKED
// RUN: %exits 1 %{check} --opt mlir-opt | FileCheck %s --check-prefix=TOOL

// LINKED: unsupported: {{.*}} needs --opt mlir-opt
// TOOL: broken-invariant in misbehave
func.func @f(%a: i8) -> i8 {
  %0 = "test.unknown"(%a) : (i8) -> i8
  %1 = arith.subi %0, %a : i8
  return %1 : i8
}
