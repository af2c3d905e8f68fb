// A tool's output is read although its passes print too, although it verifies
// only with the tool's own ops, and although chunks name different structs alike.

// RUN: split-file %s %t
// RUN: mlir-assay check %t/prints.mlir --opt mlir-opt | FileCheck %s --check-prefix=ONE
// RUN: mlir-assay check %t/foreign.mlir -p canonicalize --opt mlir-opt --entry plain | FileCheck %s --check-prefix=ONE
// ONE: total: 1 proved{{$}}
// RUN: mlir-assay check %root/tests/dialects/llvm/named-structs.mlir -p sroa --opt mlir-opt | FileCheck %s
// CHECK: total: 2 proved{{$}}

//--- prints.mlir
func.func @f(%i: index) -> index {
  %same = affine.apply affine_map<(i) -> (i)>(%i)
  %r = affine.apply affine_map<(i) -> (i + 1)>(%same)
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.print %f {name = "before"} : !transform.any_op
    transform.apply_patterns to %f { transform.apply_patterns.canonicalization } : !transform.any_op
    transform.yield
  }
}

//--- foreign.mlir
func.func @plain(%x: i8) -> i8 {
  %r = arith.subi %x, %x : i8
  return %r : i8
}
// The bound is a symbol only because the op around it is an affine scope.
func.func @scoped(%m: memref<index>) {
  "test.affine_scope"() ({
    %n = memref.load %m[] : memref<index>
    affine.for %i = 0 to %n { memref.store %i, %m[] : memref<index> }
    "test.terminator"() : () -> ()
  }) : () -> ()
  return
}
