// RUN: llzk-opt %s --pass-pipeline='builtin.module(llzk-array-to-scalar)'
// EXPECT: declined with llzk-opt b5c110d1
//
// Exit 1, no signal: "failed to legalize operation function.call" when an array
// returned by one call is passed straight to another.

"builtin.module"() ({
  "function.def"() <{function_type = (!felt.type) -> !array.type<1 x !felt.type>, sym_name = "g"}> ({
  ^bb0(%arg2: !felt.type):
    %4 = "array.new"(%arg2) <{mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 1, 0>}> : (!felt.type) -> !array.type<1 x !felt.type>
    "function.return"(%4) : (!array.type<1 x !felt.type>) -> ()
  }) : () -> ()
  "function.def"() <{function_type = (!array.type<1 x !felt.type>) -> !felt.type, sym_name = "h"}> ({
  ^bb0(%arg1: !array.type<1 x !felt.type>):
    %2 = "arith.constant"() <{value = 0 : index}> : () -> index
    %3 = "array.read"(%arg1, %2) : (!array.type<1 x !felt.type>, index) -> !felt.type
    "function.return"(%3) : (!felt.type) -> ()
  }) : () -> ()
  "function.def"() <{function_type = (!felt.type) -> !felt.type, sym_name = "f"}> ({
  ^bb0(%arg0: !felt.type):
    %0 = "function.call"(%arg0) <{callee = @g, mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 1, 0>}> : (!felt.type) -> !array.type<1 x !felt.type>
    %1 = "function.call"(%0) <{callee = @h, mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 1, 0>}> : (!array.type<1 x !felt.type>) -> !felt.type
    "function.return"(%1) : (!felt.type) -> ()
  }) : () -> ()
}) {llzk.lang} : () -> ()
