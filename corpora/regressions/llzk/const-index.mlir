// RUN: llzk-opt %s --pass-pipeline='builtin.module(llzk-array-to-scalar)'
// EXPECT: correct with llzk-opt b5c110d1
//
// Both sides return (y-x, x); the array is gone.

"builtin.module"() ({
  "function.def"() <{function_type = (!felt.type, !felt.type) -> (!felt.type, !felt.type), sym_name = "f"}> ({
  ^bb0(%arg0: !felt.type, %arg1: !felt.type):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "arith.constant"() <{value = 1 : index}> : () -> index
    %2 = "arith.constant"() <{value = 2 : index}> : () -> index
    %3 = "array.new"(%arg0, %arg1, %arg0) <{mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 3, 0>}> : (!felt.type, !felt.type, !felt.type) -> !array.type<3 x !felt.type>
    %4 = "array.read"(%3, %1) : (!array.type<3 x !felt.type>, index) -> !felt.type
    %5 = "felt.sub"(%4, %arg0) : (!felt.type, !felt.type) -> !felt.type
    "array.write"(%3, %0, %5) : (!array.type<3 x !felt.type>, index, !felt.type) -> ()
    %6 = "array.read"(%3, %0) : (!array.type<3 x !felt.type>, index) -> !felt.type
    %7 = "array.read"(%3, %2) : (!array.type<3 x !felt.type>, index) -> !felt.type
    "function.return"(%6, %7) : (!felt.type, !felt.type) -> ()
  }) : () -> ()
}) {llzk.lang} : () -> ()

// OUTPUT: "builtin.module"() ({
// OUTPUT:   "function.def"() <{function_type = (!felt.type, !felt.type) -> (!felt.type, !felt.type), sym_name = "f"}> ({
// OUTPUT:   ^bb0(%arg0: !felt.type, %arg1: !felt.type):
// OUTPUT:     %0 = "felt.sub"(%arg1, %arg0) : (!felt.type, !felt.type) -> !felt.type
// OUTPUT:     "function.return"(%0, %arg0) : (!felt.type, !felt.type) -> ()
// OUTPUT:   }) : () -> ()
// OUTPUT: }) {llzk.lang} : () -> ()
