// RUN: llzk-opt %s --pass-pipeline='builtin.module(llzk-array-to-scalar)'
// EXPECT: correct with llzk-opt b5c110d1
//
// Returns (x, z, y): extract and insert copy, so later writes to the row do not
// reach the matrix.

"builtin.module"() ({
  "function.def"() <{function_type = (!felt.type, !felt.type, !felt.type) -> (!felt.type, !felt.type, !felt.type), sym_name = "f"}> ({
  ^bb0(%arg0: !felt.type, %arg1: !felt.type, %arg2: !felt.type):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "arith.constant"() <{value = 1 : index}> : () -> index
    %2 = "array.new"(%arg0, %arg1, %arg1, %arg0) <{mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 4, 0>}> : (!felt.type, !felt.type, !felt.type, !felt.type) -> !array.type<2,2 x !felt.type>
    %3 = "array.extract"(%2, %0) : (!array.type<2,2 x !felt.type>, index) -> !array.type<2 x !felt.type>
    "array.write"(%3, %0, %arg2) : (!array.type<2 x !felt.type>, index, !felt.type) -> ()
    "array.insert"(%2, %1, %3) : (!array.type<2,2 x !felt.type>, index, !array.type<2 x !felt.type>) -> ()
    "array.write"(%3, %1, %arg2) : (!array.type<2 x !felt.type>, index, !felt.type) -> ()
    %4 = "array.read"(%2, %0, %0) : (!array.type<2,2 x !felt.type>, index, index) -> !felt.type
    %5 = "array.read"(%2, %1, %0) : (!array.type<2,2 x !felt.type>, index, index) -> !felt.type
    %6 = "array.read"(%2, %1, %1) : (!array.type<2,2 x !felt.type>, index, index) -> !felt.type
    "function.return"(%4, %5, %6) : (!felt.type, !felt.type, !felt.type) -> ()
  }) : () -> ()
}) {llzk.lang} : () -> ()

// OUTPUT: "builtin.module"() ({
// OUTPUT:   "function.def"() <{function_type = (!felt.type, !felt.type, !felt.type) -> (!felt.type, !felt.type, !felt.type), sym_name = "f"}> ({
// OUTPUT:   ^bb0(%arg0: !felt.type, %arg1: !felt.type, %arg2: !felt.type):
// OUTPUT:     "function.return"(%arg0, %arg2, %arg1) : (!felt.type, !felt.type, !felt.type) -> ()
// OUTPUT:   }) : () -> ()
// OUTPUT: }) {llzk.lang} : () -> ()
