// An option does not shrink below the values that the table of passes draws.

// RUN: %exits 1 mlir-assay reduce %s -o %t.mlir \
// RUN:   -p 'arith-int-range-narrowing{int-bitwidths-supported=8,16,32}'
// RUN: FileCheck %s < %t.mlir

// CHECK: int-bitwidths-supported={{([1-9][0-9]*,)*}}32}
func.func @f(%a: i32) -> i1 {
  %0 = arith.extui %a : i32 to i64
  %limit = arith.constant 2147483648 : i64
  %1 = arith.cmpi slt, %0, %limit : i64
  return %1 : i1
}
