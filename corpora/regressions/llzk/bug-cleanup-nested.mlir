// RUN: llzk-opt %s --pass-pipeline='builtin.module(llzk-array-to-scalar)'
// EXPECT: correct with llzk-opt b5c110d1
//
// The output is right (returns x), but valgrind shows a use after free in the
// cleanup: it erases the dead scf.if, then inspects the felt.mul that was
// inside it.

"builtin.module"() ({
  "function.def"() <{function_type = (!felt.type, index, i1) -> !felt.type, sym_name = "f"}> ({
  ^bb0(%arg0: !felt.type, %arg1: index, %arg2: i1):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "array.new"() <{mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 0, 0>}> : () -> !array.type<2 x !felt.type>
    %2 = "scf.if"(%arg2) ({
      %3 = "felt.mul"(%arg0, %arg0) : (!felt.type, !felt.type) -> !felt.type
      "array.write"(%1, %0, %3) : (!array.type<2 x !felt.type>, index, !felt.type) -> ()
      "scf.yield"(%3) : (!felt.type) -> ()
    }, {
      "scf.yield"(%arg0) : (!felt.type) -> ()
    }) : (i1) -> !felt.type
    "array.write"(%1, %arg1, %2) : (!array.type<2 x !felt.type>, index, !felt.type) -> ()
    "function.return"(%arg0) : (!felt.type) -> ()
  }) : () -> ()
}) {llzk.lang} : () -> ()

// OUTPUT: "builtin.module"() ({
// OUTPUT:   "function.def"() <{function_type = (!felt.type, index, i1) -> !felt.type, sym_name = "f"}> ({
// OUTPUT:   ^bb0(%arg0: !felt.type, %arg1: index, %arg2: i1):
// OUTPUT:     "function.return"(%arg0) : (!felt.type) -> ()
// OUTPUT:   }) : () -> ()
// OUTPUT: }) {llzk.lang} : () -> ()
