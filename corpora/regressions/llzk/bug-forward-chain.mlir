// RUN: llzk-opt %s --pass-pipeline='builtin.module(llzk-array-to-scalar)'
// EXPECT: crash with llzk-opt b5c110d1
//
// SIGSEGV in both builds. Branch-read forwarding erases the outer read, then
// uses its result to replace the inner read (use after free, confirmed by
// valgrind).

"builtin.module"() ({
  "function.def"() <{function_type = (!felt.type, !felt.type, i1) -> !felt.type, sym_name = "f"}> ({
  ^bb0(%arg0: !felt.type, %arg1: !felt.type, %arg2: i1):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "array.new"(%arg0) <{mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 1, 0>}> : (!felt.type) -> !array.type<1 x !felt.type>
    %2 = "scf.if"(%arg2) ({
      %3 = "array.read"(%1, %0) : (!array.type<1 x !felt.type>, index) -> !felt.type
      %4 = "array.new"(%3) <{mapOpGroupSizes = array<i32>, numDimsPerMap = array<i32>, operandSegmentSizes = array<i32: 1, 0>}> : (!felt.type) -> !array.type<1 x !felt.type>
      %5 = "scf.if"(%arg2) ({
        %6 = "array.read"(%4, %0) : (!array.type<1 x !felt.type>, index) -> !felt.type
        "scf.yield"(%6) : (!felt.type) -> ()
      }, {
        "scf.yield"(%arg1) : (!felt.type) -> ()
      }) : (i1) -> !felt.type
      "scf.yield"(%5) : (!felt.type) -> ()
    }, {
      "scf.yield"(%arg1) : (!felt.type) -> ()
    }) : (i1) -> !felt.type
    "function.return"(%2) : (!felt.type) -> ()
  }) : () -> ()
}) {llzk.lang} : () -> ()
