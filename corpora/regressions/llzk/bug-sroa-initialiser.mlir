// RUN: llzk-opt %s --pass-pipeline='builtin.module(function.def(sroa))'
// EXPECT: crash with llzk-opt b5c110d1
//
// Assertion (SIGABRT): array.new still has operands. The NDEBUG build
// miscompiles instead (it reads an unwritten array where the source returns y).

"builtin.module"() ({
  "function.def"() <{function_type = (!felt.type, !felt.type) -> !felt.type, sym_name = "f"}> ({
  ^bb0(%arg0: !felt.type, %arg1: !felt.type):
    %0 = "arith.constant"() <{value = 1 : index}> : () -> index
    %1 = "array.new"(%arg0, %arg1) <{mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 2, 0>}> : (!felt.type, !felt.type) -> !array.type<2 x !felt.type>
    %2 = "array.read"(%1, %0) : (!array.type<2 x !felt.type>, index) -> !felt.type
    "function.return"(%2) : (!felt.type) -> ()
  }) : () -> ()
}) {llzk.lang} : () -> ()
