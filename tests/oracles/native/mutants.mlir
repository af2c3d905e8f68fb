// Differences that native runs show, and that no liberty of the source excuses.

// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay compare %t/source.mlir %t/target.mlir | FileCheck %s

// CHECK-LABEL: @leaks_address: miscompile
// CHECK: native: confirmed
// CHECK-LABEL: @exact_product: miscompile
// CHECK: native: confirmed
// CHECK: @fused: {{proved|tested}}

//--- source.mlir
llvm.func @leaks_address(%x: i64) -> i64 {
  llvm.return %x : i64
}
func.func @exact_product(%x: f64) -> f64 {
  %four = arith.constant 4.0 : f64
  %0 = arith.mulf %x, %four fastmath<contract> : f64
  %1 = arith.divf %x, %0 : f64
  return %1 : f64
}
func.func @fused(%a: f32, %b: f32, %c: f32) -> f32 {
  %0 = arith.mulf %a, %b fastmath<contract> : f32
  %1 = arith.addf %0, %c fastmath<contract> : f32
  return %1 : f32
}

//--- target.mlir
llvm.func @leaks_address(%x: i64) -> i64 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  %0 = llvm.ptrtoint %slot : !llvm.ptr to i64
  llvm.return %0 : i64
}
func.func @exact_product(%x: f64) -> f64 {
  %infinity = arith.constant 0x7FF0000000000000 : f64
  %0 = arith.divf %x, %infinity : f64
  return %0 : f64
}
func.func @fused(%a: f32, %b: f32, %c: f32) -> f32 {
  %0 = math.fma %a, %b, %c : f32
  return %0 : f32
}
