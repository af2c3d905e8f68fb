// RUN: mlir-assay reduce %s -o - --only drop-operands \
// RUN:   --test %S/../Inputs/holds --test-arg 'arg1[,)].*->' | FileCheck %s

// CHECK: "other.op"(%arg1) <{operandSegmentSizes = array<i32: 1, 0>}>
func.func @f(%a: i8, %b: i8) {
  "other.op"(%a, %b, %a) <{operandSegmentSizes = array<i32: 2, 1>}> : (i8, i8, i8) -> ()
  return
}
