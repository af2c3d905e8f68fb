// RUN: llzk-opt %s --pass-pipeline='builtin.module(function.def(sroa,mem2reg,canonicalize,cse))'
// EXPECT: correct with llzk-opt b5c110d1
//
// Returns x-y. Two unused one-element array.new ops survive, even after
// canonicalize.

"builtin.module"() ({
  "function.def"() <{function_type = (index, index) -> index, sym_name = "f"}> ({
  ^bb0(%arg0: index, %arg1: index):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "arith.constant"() <{value = 1 : index}> : () -> index
    %2 = "array.new"() <{mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 0, 0>}> : () -> !array.type<2,2 x index>
    "array.write"(%2, %0, %1, %arg0) : (!array.type<2,2 x index>, index, index, index) -> ()
    "array.write"(%2, %1, %0, %arg1) : (!array.type<2,2 x index>, index, index, index) -> ()
    %3 = "array.read"(%2, %0, %1) : (!array.type<2,2 x index>, index, index) -> index
    %4 = "array.read"(%2, %1, %0) : (!array.type<2,2 x index>, index, index) -> index
    %5 = "arith.subi"(%3, %4) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
    "function.return"(%5) : (index) -> ()
  }) : () -> ()
}) {llzk.lang} : () -> ()

// OUTPUT: "builtin.module"() ({
// OUTPUT:   "function.def"() <{function_type = (index, index) -> index, sym_name = "f"}> ({
// OUTPUT:   ^bb0(%arg0: index, %arg1: index):
// OUTPUT:     %0 = "array.new"() <{mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 0, 0>}> : () -> !array.type<1 x index>
// OUTPUT:     %1 = "array.new"() <{mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 0, 0>}> : () -> !array.type<1 x index>
// OUTPUT:     %2 = "arith.subi"(%arg0, %arg1) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
// OUTPUT:     "function.return"(%2) : (index) -> ()
// OUTPUT:   }) : () -> ()
// OUTPUT: }) {llzk.lang} : () -> ()
