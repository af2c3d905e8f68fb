// RUN: llzk-opt %s --pass-pipeline='builtin.module(llzk-remove-unused-discardable-allocations{allocator-op=array.new})'
// EXPECT: correct with llzk-opt b5c110d1
//
// The unread array, its writes and the multiplication go; an empty scf.if
// stays. Returns x. A refinement: the write at i>=2 was out of bounds.

"builtin.module"() ({
  "function.def"() <{function_type = (!felt.type, index, i1) -> !felt.type, sym_name = "f"}> ({
  ^bb0(%arg0: !felt.type, %arg1: index, %arg2: i1):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "arith.constant"() <{value = 1 : index}> : () -> index
    %2 = "array.new"(%arg0, %arg0) <{mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 2, 0>}> : (!felt.type, !felt.type) -> !array.type<2 x !felt.type>
    %3 = "array.new"() <{mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 0, 0>}> : () -> !array.type<2 x !felt.type>
    %4 = "felt.mul"(%arg0, %arg0) : (!felt.type, !felt.type) -> !felt.type
    "array.write"(%2, %arg1, %4) : (!array.type<2 x !felt.type>, index, !felt.type) -> ()
    "scf.if"(%arg2) ({
      "array.write"(%2, %1, %arg0) : (!array.type<2 x !felt.type>, index, !felt.type) -> ()
      "scf.yield"() : () -> ()
    }, {
    }) : (i1) -> ()
    "array.write"(%3, %0, %arg0) : (!array.type<2 x !felt.type>, index, !felt.type) -> ()
    %5 = "array.read"(%3, %0) : (!array.type<2 x !felt.type>, index) -> !felt.type
    "function.return"(%5) : (!felt.type) -> ()
  }) : () -> ()
}) {llzk.lang} : () -> ()

// OUTPUT: "builtin.module"() ({
// OUTPUT:   "function.def"() <{function_type = (!felt.type, index, i1) -> !felt.type, sym_name = "f"}> ({
// OUTPUT:   ^bb0(%arg0: !felt.type, %arg1: index, %arg2: i1):
// OUTPUT:     %0 = "arith.constant"() <{value = 0 : index}> : () -> index
// OUTPUT:     %1 = "array.new"() <{mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 0, 0>}> : () -> !array.type<2 x !felt.type>
// OUTPUT:     "scf.if"(%arg2) ({
// OUTPUT:       "scf.yield"() : () -> ()
// OUTPUT:     }, {
// OUTPUT:     }) : (i1) -> ()
// OUTPUT:     "array.write"(%1, %0, %arg0) : (!array.type<2 x !felt.type>, index, !felt.type) -> ()
// OUTPUT:     %2 = "array.read"(%1, %0) : (!array.type<2 x !felt.type>, index) -> !felt.type
// OUTPUT:     "function.return"(%2) : (!felt.type) -> ()
// OUTPUT:   }) : () -> ()
// OUTPUT: }) {llzk.lang} : () -> ()
