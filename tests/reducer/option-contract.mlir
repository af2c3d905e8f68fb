// An option does not shrink below the values that the table of passes draws.

// RUN: env FAULT_IN=int-bitwidths-supported= FAULT=s/arith.subi/arith.addi/ \
// RUN:   %exits 1 mlir-assay reduce %s --opt %faulty_opt --only shrink-options -o - \
// RUN:   -p 'arith-int-range-narrowing{int-bitwidths-supported=16,32}' | FileCheck %s

// CHECK: int-bitwidths-supported={{8|16}}}
func.func @f(%a: i32, %b: i32) -> i32 {
  %0 = arith.subi %a, %b : i32
  return %0 : i32
}
