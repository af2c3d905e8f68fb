// RUN: llzk-opt %s --pass-pipeline='builtin.module(llzk-array-to-scalar)'
// EXPECT: invalid-ir with llzk-opt b5c110d1
//
// Exit 1, no signal: invalid IR ("null operand found"). The multiplication
// feeds only an element the public callee ignores; it is deleted while the call
// still takes it.

"builtin.module"() ({
  "function.def"() <{function_type = (!array.type<2 x !felt.type>) -> !felt.type, sym_name = "g"}> ({
  ^bb0(%arg1: !array.type<2 x !felt.type>):
    %3 = "arith.constant"() <{value = 0 : index}> : () -> index
    %4 = "array.read"(%arg1, %3) : (!array.type<2 x !felt.type>, index) -> !felt.type
    "function.return"(%4) : (!felt.type) -> ()
  }) : () -> ()
  "function.def"() <{function_type = (!felt.type) -> !felt.type, sym_name = "f"}> ({
  ^bb0(%arg0: !felt.type):
    %0 = "felt.mul"(%arg0, %arg0) : (!felt.type, !felt.type) -> !felt.type
    %1 = "array.new"(%arg0, %0) <{mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 2, 0>}> : (!felt.type, !felt.type) -> !array.type<2 x !felt.type>
    %2 = "function.call"(%1) <{callee = @g, mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 1, 0>}> : (!array.type<2 x !felt.type>) -> !felt.type
    "function.return"(%2) : (!felt.type) -> ()
  }) : () -> ()
}) {llzk.lang} : () -> ()
