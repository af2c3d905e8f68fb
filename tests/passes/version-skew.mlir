// The source that is judged is the tool's own reading of the file, and what the
// tool does not know is left out for it.

// RUN: mlir-assay check %s -p cse --opt %S/Inputs/old-opt | FileCheck %s

// CHECK: of tool {{.*}}old-opt (MLIR 20.1.8)
// CHECK-NEXT: @misread: {{proved|tested}}
func.func @misread(%a: i8, %b: i8) -> (i8, i8) {
  %0 = arith.addi %a, %b : i8
  %1 = arith.addi %a, %b : i8
  return %0, %1 : i8, i8
}

// -----

// CHECK-NEXT: @newer: {{proved|tested}}
func.func @newer(%a: i16) -> (i8, i8) {
  %0 = arith.trunci %a overflow<nsw> : i16 to i8
  %1 = arith.trunci %a overflow<nsw> : i16 to i8
  return %0, %1 : i8, i8
}

// -----

// CHECK-NEXT: unsupported: {{.*}}unknown op
func.func @unknown(%a: i8) -> i8 {
  %0 = math.absi %a : i8
  return %0 : i8
}
