// RUN: llzk-opt %s --pass-pipeline='builtin.module(llzk-array-to-scalar)'
// EXPECT: correct with llzk-opt b5c110d1
//
// Returns (x, y): the write in the callee is invisible to the caller, as the
// documented by-value rule requires. With by-reference calls the source would
// give (y, y).

"builtin.module"() ({
  "function.def"() <{function_type = (!array.type<2 x !felt.type>, !felt.type) -> !array.type<2 x !felt.type>, sym_name = "g"}> ({
  ^bb0(%arg2: !array.type<2 x !felt.type>, %arg3: !felt.type):
    %5 = "arith.constant"() <{value = 0 : index}> : () -> index
    "array.write"(%arg2, %5, %arg3) : (!array.type<2 x !felt.type>, index, !felt.type) -> ()
    "function.return"(%arg2) : (!array.type<2 x !felt.type>) -> ()
  }) : () -> ()
  "function.def"() <{function_type = (!felt.type, !felt.type) -> (!felt.type, !felt.type), sym_name = "f"}> ({
  ^bb0(%arg0: !felt.type, %arg1: !felt.type):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "array.new"(%arg0, %arg0) <{mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 2, 0>}> : (!felt.type, !felt.type) -> !array.type<2 x !felt.type>
    %2 = "function.call"(%1, %arg1) <{callee = @g, mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 2, 0>}> : (!array.type<2 x !felt.type>, !felt.type) -> !array.type<2 x !felt.type>
    %3 = "array.read"(%1, %0) : (!array.type<2 x !felt.type>, index) -> !felt.type
    %4 = "array.read"(%2, %0) : (!array.type<2 x !felt.type>, index) -> !felt.type
    "function.return"(%3, %4) : (!felt.type, !felt.type) -> ()
  }) : () -> ()
}) {llzk.lang} : () -> ()

// OUTPUT: "builtin.module"() ({
// OUTPUT:   "function.def"() <{function_type = (!felt.type, !felt.type, !felt.type) -> (!felt.type, !felt.type), sym_name = "g"}> ({
// OUTPUT:   ^bb0(%arg2: !felt.type, %arg3: !felt.type, %arg4: !felt.type):
// OUTPUT:     "function.return"(%arg4, %arg3) : (!felt.type, !felt.type) -> ()
// OUTPUT:   }) : () -> ()
// OUTPUT:   "function.def"() <{function_type = (!felt.type, !felt.type) -> (!felt.type, !felt.type), sym_name = "f"}> ({
// OUTPUT:   ^bb0(%arg0: !felt.type, %arg1: !felt.type):
// OUTPUT:     %0:2 = "function.call"(%arg0, %arg0, %arg1) <{callee = @g, mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 3, 0>}> : (!felt.type, !felt.type, !felt.type) -> (!felt.type, !felt.type)
// OUTPUT:     "function.return"(%arg0, %0#0) : (!felt.type, !felt.type) -> ()
// OUTPUT:   }) : () -> ()
// OUTPUT: }) {llzk.lang} : () -> ()
