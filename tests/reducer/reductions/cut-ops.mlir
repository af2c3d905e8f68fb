// RUN: mlir-assay reduce %s -o - --only cut-ops \
// RUN:   --test %S/../Inputs/holds --test-arg 'muli' --test-arg 'other.neg' | FileCheck %s

// CHECK: func.func @f(%arg0: i8) -> i8
// CHECK-NEXT: %0 = arith.muli %arg0, %arg0
// CHECK-NEXT: return %0
func.func @f(%a: i32) -> i64 {
  %0 = arith.trunci %a : i32 to i8
  %1 = arith.muli %0, %0 : i8
  %2 = arith.extsi %1 : i8 to i64
  return %2 : i64
}

// The functions of an unknown dialect are edited alike.
// CHECK: function_type = (!other.x) -> !other.y
// CHECK-NEXT: ^bb0
// CHECK-NEXT: "other.neg"
// CHECK-NEXT: "other.return"
"other.def"() <{function_type = (i1) -> i2, sym_name = "g"}> ({
^bb0(%a: i1):
  %0 = "other.in"(%a) : (i1) -> !other.x
  %1 = "other.neg"(%0) : (!other.x) -> !other.y
  %2 = "other.out"(%1) : (!other.y) -> i2
  "other.return"(%2) : (i2) -> ()
}) : () -> ()
