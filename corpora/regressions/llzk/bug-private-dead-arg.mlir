// RUN: llzk-opt %s --pass-pipeline='builtin.module(llzk-array-to-scalar)'
// EXPECT: invalid-ir with llzk-opt b5c110d1
//
// Exit 1, no signal: invalid IR. An unused element argument of the private
// callee is dropped without updating operandSegmentSizes on the call.

"builtin.module"() ({
  "function.def"() <{function_type = (!array.type<2 x !felt.type>) -> !felt.type, sym_name = "g"}> ({
  ^bb0(%arg2: !array.type<2 x !felt.type>):
    %2 = "arith.constant"() <{value = 0 : index}> : () -> index
    %3 = "array.read"(%arg2, %2) : (!array.type<2 x !felt.type>, index) -> !felt.type
    "function.return"(%3) : (!felt.type) -> ()
  }) {sym_visibility = "private"} : () -> ()
  "function.def"() <{function_type = (!felt.type, !felt.type) -> !felt.type, sym_name = "f"}> ({
  ^bb0(%arg0: !felt.type, %arg1: !felt.type):
    %0 = "array.new"(%arg0, %arg1) <{mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 2, 0>}> : (!felt.type, !felt.type) -> !array.type<2 x !felt.type>
    %1 = "function.call"(%0) <{callee = @g, mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 1, 0>}> : (!array.type<2 x !felt.type>) -> !felt.type
    "function.return"(%1) : (!felt.type) -> ()
  }) : () -> ()
}) {llzk.lang} : () -> ()
