// RUN: llzk-opt %s --pass-pipeline='builtin.module(function.def(mem2reg))'
// EXPECT: miscompile with llzk-opt b5c110d1
//
// Source returns x, target returns llzk.nondet: bare mem2reg ignores the
// operands of array.new. llzk-array-to-scalar avoids this by splitting
// initialisers first.

"builtin.module"() ({
  "function.def"() <{function_type = (!felt.type) -> !felt.type, sym_name = "f"}> ({
  ^bb0(%arg0: !felt.type):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "array.new"(%arg0) <{mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 1, 0>}> : (!felt.type) -> !array.type<1 x !felt.type>
    %2 = "array.read"(%1, %0) : (!array.type<1 x !felt.type>, index) -> !felt.type
    "function.return"(%2) : (!felt.type) -> ()
  }) : () -> ()
}) {llzk.lang} : () -> ()

// OUTPUT: "builtin.module"() ({
// OUTPUT:   "function.def"() <{function_type = (!felt.type) -> !felt.type, sym_name = "f"}> ({
// OUTPUT:   ^bb0(%arg0: !felt.type):
// OUTPUT:     %0 = "llzk.nondet"() : () -> !felt.type
// OUTPUT:     %1 = "arith.constant"() <{value = 0 : index}> : () -> index
// OUTPUT:     "function.return"(%0) : (!felt.type) -> ()
// OUTPUT:   }) : () -> ()
// OUTPUT: }) {llzk.lang} : () -> ()
