// In a dump each pass has its own liberties, and each function is followed up
// to its first wrong step.

// RUN: rm -rf %t && mlir-opt %s -o /dev/null --mlir-print-ir-tree-dir=%t \
// RUN:   --mlir-print-ir-before-all --mlir-print-ir-after-all \
// RUN:   --load-pass-plugin=%test_plugins/misbehaving.so \
// RUN:   --pass-pipeline='builtin.module(func.func(misbehave{how=swap op=arith.subi}),cse,func.func(affine-parallelize{parallel-reductions},misbehave{how=swap op=arith.shrui}))'
// RUN: %exits 1 mlir-assay check %t > %t.log
// RUN: FileCheck %s --implicit-check-not='@sum: miscompile' < %t.log

// CHECK: @difference: miscompile in misbehave
// CHECK: affine-parallelize.mlir: @sum: {{proved|tested}}
// CHECK: @shifted: miscompile in misbehave

func.func @difference(%a: i32, %b: i32) -> i32 {
  %0 = arith.subi %a, %b : i32
  return %0 : i32
}

func.func @shifted(%a: i32, %b: i32) -> i32 {
  %0 = arith.shrui %a, %b : i32
  return %0 : i32
}

func.func @sum(%m: memref<4xf32>, %start: f32) -> f32 {
  %0 = affine.for %i = 0 to 4 iter_args(%sum = %start) -> f32 {
    %x = affine.load %m[%i] : memref<4xf32>
    %next = arith.addf %sum, %x : f32
    affine.yield %next : f32
  }
  return %0 : f32
}
