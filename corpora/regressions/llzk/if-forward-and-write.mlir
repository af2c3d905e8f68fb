// RUN: llzk-opt %s --pass-pipeline='builtin.module(llzk-array-to-scalar)'
// EXPECT: correct with llzk-opt b5c110d1
//
// Branch reads are forwarded; element 1 is written in a branch and stays in a
// one-element array. b ? (x,x) : (y,y).

"builtin.module"() ({
  "function.def"() <{function_type = (!felt.type, !felt.type, i1) -> (!felt.type, !felt.type), sym_name = "f"}> ({
  ^bb0(%arg0: !felt.type, %arg1: !felt.type, %arg2: i1):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "arith.constant"() <{value = 1 : index}> : () -> index
    %2 = "array.new"(%arg0, %arg1) <{mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 2, 0>}> : (!felt.type, !felt.type) -> !array.type<2 x !felt.type>
    %3 = "scf.if"(%arg2) ({
      %6 = "array.read"(%2, %0) : (!array.type<2 x !felt.type>, index) -> !felt.type
      "array.write"(%2, %1, %6) : (!array.type<2 x !felt.type>, index, !felt.type) -> ()
      "scf.yield"(%6) : (!felt.type) -> ()
    }, {
      %5 = "array.read"(%2, %1) : (!array.type<2 x !felt.type>, index) -> !felt.type
      "scf.yield"(%5) : (!felt.type) -> ()
    }) : (i1) -> !felt.type
    %4 = "array.read"(%2, %1) : (!array.type<2 x !felt.type>, index) -> !felt.type
    "function.return"(%3, %4) : (!felt.type, !felt.type) -> ()
  }) : () -> ()
}) {llzk.lang} : () -> ()

// OUTPUT: "builtin.module"() ({
// OUTPUT:   "function.def"() <{function_type = (!felt.type, !felt.type, i1) -> (!felt.type, !felt.type), sym_name = "f"}> ({
// OUTPUT:   ^bb0(%arg0: !felt.type, %arg1: !felt.type, %arg2: i1):
// OUTPUT:     %0 = "array.new"() <{mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 0, 0>}> : () -> !array.type<1 x !felt.type>
// OUTPUT:     %1 = "arith.constant"() <{value = 0 : index}> : () -> index
// OUTPUT:     "array.write"(%0, %1, %arg1) : (!array.type<1 x !felt.type>, index, !felt.type) -> ()
// OUTPUT:     %2 = "scf.if"(%arg2) ({
// OUTPUT:       %5 = "arith.constant"() <{value = 0 : index}> : () -> index
// OUTPUT:       "array.write"(%0, %5, %arg0) : (!array.type<1 x !felt.type>, index, !felt.type) -> ()
// OUTPUT:       "scf.yield"(%arg0) : (!felt.type) -> ()
// OUTPUT:     }, {
// OUTPUT:       "scf.yield"(%arg1) : (!felt.type) -> ()
// OUTPUT:     }) : (i1) -> !felt.type
// OUTPUT:     %3 = "arith.constant"() <{value = 0 : index}> : () -> index
// OUTPUT:     %4 = "array.read"(%0, %3) : (!array.type<1 x !felt.type>, index) -> !felt.type
// OUTPUT:     "function.return"(%2, %4) : (!felt.type, !felt.type) -> ()
// OUTPUT:   }) : () -> ()
// OUTPUT: }) {llzk.lang} : () -> ()
