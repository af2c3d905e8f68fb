// RUN: llzk-opt %s --pass-pipeline='builtin.module(llzk-array-to-scalar)'
// EXPECT: crash with llzk-opt b5c110d1
//
// array.extract at a non-constant index: assertion (SIGABRT); null dereference
// under NDEBUG. A dynamic insert or an out-of-range constant extract hits the
// same assertion.

"builtin.module"() ({
  "function.def"() <{function_type = (!felt.type, !felt.type, index) -> !felt.type, sym_name = "f"}> ({
  ^bb0(%arg0: !felt.type, %arg1: !felt.type, %arg2: index):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "array.new"(%arg0, %arg0, %arg1, %arg1) <{mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 4, 0>}> : (!felt.type, !felt.type, !felt.type, !felt.type) -> !array.type<2,2 x !felt.type>
    %2 = "array.extract"(%1, %arg2) : (!array.type<2,2 x !felt.type>, index) -> !array.type<2 x !felt.type>
    %3 = "array.read"(%2, %0) : (!array.type<2 x !felt.type>, index) -> !felt.type
    "function.return"(%3) : (!felt.type) -> ()
  }) : () -> ()
}) {llzk.lang} : () -> ()
