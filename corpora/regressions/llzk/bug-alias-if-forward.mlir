// RUN: llzk-opt %s --pass-pipeline='builtin.module(llzk-array-to-scalar)'
// EXPECT: miscompile with llzk-opt b5c110d1
//
// For b=true the write through the scf.if result changes a[0] to y, so the
// source returns y-y=0. The pass forwards the stale x to the read in the second
// scf.if: the target returns x-y. Assumes scf.yield passes the same storage
// (see docs/llzk.md).

"builtin.module"() ({
  "function.def"() <{function_type = (!felt.type, !felt.type, i1) -> !felt.type, sym_name = "f"}> ({
  ^bb0(%arg0: !felt.type, %arg1: !felt.type, %arg2: i1):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "array.new"(%arg0, %arg0) <{mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 2, 0>}> : (!felt.type, !felt.type) -> !array.type<2 x !felt.type>
    %2 = "array.new"(%arg0, %arg0) <{mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 2, 0>}> : (!felt.type, !felt.type) -> !array.type<2 x !felt.type>
    %3 = "scf.if"(%arg2) ({
      "scf.yield"(%1) : (!array.type<2 x !felt.type>) -> ()
    }, {
      "scf.yield"(%2) : (!array.type<2 x !felt.type>) -> ()
    }) : (i1) -> !array.type<2 x !felt.type>
    "array.write"(%3, %0, %arg1) : (!array.type<2 x !felt.type>, index, !felt.type) -> ()
    %4 = "scf.if"(%arg2) ({
      %7 = "array.read"(%1, %0) : (!array.type<2 x !felt.type>, index) -> !felt.type
      "scf.yield"(%7) : (!felt.type) -> ()
    }, {
      "scf.yield"(%arg0) : (!felt.type) -> ()
    }) : (i1) -> !felt.type
    %5 = "array.read"(%1, %0) : (!array.type<2 x !felt.type>, index) -> !felt.type
    %6 = "felt.sub"(%4, %5) : (!felt.type, !felt.type) -> !felt.type
    "function.return"(%6) : (!felt.type) -> ()
  }) : () -> ()
}) {llzk.lang} : () -> ()

// OUTPUT: "builtin.module"() ({
// OUTPUT:   "function.def"() <{function_type = (!felt.type, !felt.type, i1) -> !felt.type, sym_name = "f"}> ({
// OUTPUT:   ^bb0(%arg0: !felt.type, %arg1: !felt.type, %arg2: i1):
// OUTPUT:     %0 = "arith.constant"() <{value = 0 : index}> : () -> index
// OUTPUT:     %1 = "array.new"() <{mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 0, 0>}> : () -> !array.type<2 x !felt.type>
// OUTPUT:     %2 = "arith.constant"() <{value = 0 : index}> : () -> index
// OUTPUT:     "array.write"(%1, %2, %arg0) : (!array.type<2 x !felt.type>, index, !felt.type) -> ()
// OUTPUT:     %3 = "arith.constant"() <{value = 1 : index}> : () -> index
// OUTPUT:     "array.write"(%1, %3, %arg0) : (!array.type<2 x !felt.type>, index, !felt.type) -> ()
// OUTPUT:     %4 = "array.new"() <{mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 0, 0>}> : () -> !array.type<2 x !felt.type>
// OUTPUT:     %5 = "arith.constant"() <{value = 0 : index}> : () -> index
// OUTPUT:     "array.write"(%4, %5, %arg0) : (!array.type<2 x !felt.type>, index, !felt.type) -> ()
// OUTPUT:     %6 = "arith.constant"() <{value = 1 : index}> : () -> index
// OUTPUT:     "array.write"(%4, %6, %arg0) : (!array.type<2 x !felt.type>, index, !felt.type) -> ()
// OUTPUT:     %7 = "scf.if"(%arg2) ({
// OUTPUT:       "scf.yield"(%1) : (!array.type<2 x !felt.type>) -> ()
// OUTPUT:     }, {
// OUTPUT:       "scf.yield"(%4) : (!array.type<2 x !felt.type>) -> ()
// OUTPUT:     }) : (i1) -> !array.type<2 x !felt.type>
// OUTPUT:     "array.write"(%7, %0, %arg1) : (!array.type<2 x !felt.type>, index, !felt.type) -> ()
// OUTPUT:     %8 = "scf.if"(%arg2) ({
// OUTPUT:       "scf.yield"(%arg0) : (!felt.type) -> ()
// OUTPUT:     }, {
// OUTPUT:       "scf.yield"(%arg0) : (!felt.type) -> ()
// OUTPUT:     }) : (i1) -> !felt.type
// OUTPUT:     %9 = "array.read"(%1, %0) : (!array.type<2 x !felt.type>, index) -> !felt.type
// OUTPUT:     %10 = "felt.sub"(%8, %9) : (!felt.type, !felt.type) -> !felt.type
// OUTPUT:     "function.return"(%10) : (!felt.type) -> ()
// OUTPUT:   }) : () -> ()
// OUTPUT: }) {llzk.lang} : () -> ()
