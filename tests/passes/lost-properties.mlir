// MLIR's parser drops a property that it does not know. What is left of a
// tool's program is then not judged, unless the property asked for nothing.

// RUN: mlir-assay check %s -p cse --opt %S/Inputs/newer-opt | FileCheck %s

// CHECK: unsupported: {{.*}}cannot read the property 'saturating' of 'arith.addi'
func.func @lost(%a: i8, %b: i8) -> (i8, i8) {
  %0 = arith.addi %a, %b : i8
  %1 = arith.addi %a, %b : i8
  return %0, %1 : i8, i8
}

// -----

// CHECK-NEXT: @default: {{proved|tested}}
func.func @default(%a: i8, %b: i8) -> (i8, i8) {
  %0 = arith.muli %a, %b : i8
  %1 = arith.muli %a, %b : i8
  return %0, %1 : i8, i8
}
