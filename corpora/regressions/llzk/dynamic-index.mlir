// RUN: llzk-opt %s --pass-pipeline='builtin.module(llzk-array-to-scalar)'
// EXPECT: correct with llzk-opt b5c110d1
//
// Dynamic indices block SROA. Only the initialiser list turns into writes;
// order is kept. Defined for i<2 and x<2.

"builtin.module"() ({
  "function.def"() <{function_type = (!felt.type, !felt.type, index) -> (!felt.type, !felt.type), sym_name = "f"}> ({
  ^bb0(%arg0: !felt.type, %arg1: !felt.type, %arg2: index):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "array.new"(%arg0, %arg0) <{mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 2, 0>}> : (!felt.type, !felt.type) -> !array.type<2 x !felt.type>
    "array.write"(%1, %arg2, %arg1) : (!array.type<2 x !felt.type>, index, !felt.type) -> ()
    %2 = "array.read"(%1, %0) : (!array.type<2 x !felt.type>, index) -> !felt.type
    %3 = "cast.toindex"(%arg0) <{overflow = #cast<overflow assert>}> : (!felt.type) -> index
    %4 = "array.read"(%1, %3) : (!array.type<2 x !felt.type>, index) -> !felt.type
    "function.return"(%2, %4) : (!felt.type, !felt.type) -> ()
  }) {function.allow_non_native_field_ops} : () -> ()
}) {llzk.lang} : () -> ()

// OUTPUT: "builtin.module"() ({
// OUTPUT:   "function.def"() <{function_type = (!felt.type, !felt.type, index) -> (!felt.type, !felt.type), sym_name = "f"}> ({
// OUTPUT:   ^bb0(%arg0: !felt.type, %arg1: !felt.type, %arg2: index):
// OUTPUT:     %0 = "arith.constant"() <{value = 0 : index}> : () -> index
// OUTPUT:     %1 = "array.new"() <{mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 0, 0>}> : () -> !array.type<2 x !felt.type>
// OUTPUT:     %2 = "arith.constant"() <{value = 0 : index}> : () -> index
// OUTPUT:     "array.write"(%1, %2, %arg0) : (!array.type<2 x !felt.type>, index, !felt.type) -> ()
// OUTPUT:     %3 = "arith.constant"() <{value = 1 : index}> : () -> index
// OUTPUT:     "array.write"(%1, %3, %arg0) : (!array.type<2 x !felt.type>, index, !felt.type) -> ()
// OUTPUT:     "array.write"(%1, %arg2, %arg1) : (!array.type<2 x !felt.type>, index, !felt.type) -> ()
// OUTPUT:     %4 = "array.read"(%1, %0) : (!array.type<2 x !felt.type>, index) -> !felt.type
// OUTPUT:     %5 = "cast.toindex"(%arg0) <{overflow = #cast<overflow assert>}> : (!felt.type) -> index
// OUTPUT:     %6 = "array.read"(%1, %5) : (!array.type<2 x !felt.type>, index) -> !felt.type
// OUTPUT:     "function.return"(%4, %6) : (!felt.type, !felt.type) -> ()
// OUTPUT:   }) {function.allow_non_native_field_ops} : () -> ()
// OUTPUT: }) {llzk.lang} : () -> ()
