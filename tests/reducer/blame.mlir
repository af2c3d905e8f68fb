// DEFINE: %{check} = mlir-assay check %s --load-pass-plugin %test_plugins/faulty-patterns.so

// The guilty pass is the first wrong one, and in it the pattern.
// RUN: %exits 1 %{check} -p 'cse,faulty-patterns,canonicalize' | FileCheck %s
// RUN: %exits 1 %{check} -p 'cse,faulty-patterns' --json | FileCheck %s --check-prefix=JSON

// CHECK: @difference: miscompile in faulty-patterns
// CHECK: pattern: CommuteSubtraction
// JSON: "pass":"faulty-patterns",{{.*}}"pattern":"CommuteSubtraction"
func.func @difference(%a: i32, %b: i32) -> i32 {
  %0 = arith.addi %a, %b : i32
  %1 = arith.muli %0, %a : i32
  %2 = arith.subi %1, %b : i32
  %3 = arith.addi %2, %a : i32
  return %3 : i32
}

// CHECK: @exclusive: miscompile in faulty-patterns
// CHECK: pattern: ForgetExclusion
func.func @exclusive(%a: i32, %b: i32) -> i32 {
  %0 = arith.xori %a, %b : i32
  return %0 : i32
}
