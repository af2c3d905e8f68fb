// RUN: llzk-opt %s --pass-pipeline='builtin.module(llzk-array-to-scalar)'
// EXPECT: correct with llzk-opt b5c110d1
//
// One llzk.nondet per unwritten element; two reads of one element share it, so
// the results are (0, arbitrary, x).

"builtin.module"() ({
  "function.def"() <{function_type = (!felt.type) -> (!felt.type, !felt.type, !felt.type), sym_name = "f"}> ({
  ^bb0(%arg0: !felt.type):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "arith.constant"() <{value = 1 : index}> : () -> index
    %2 = "arith.constant"() <{value = 2 : index}> : () -> index
    %3 = "llzk.nondet"() : () -> !array.type<3 x !felt.type>
    "array.write"(%3, %0, %arg0) : (!array.type<3 x !felt.type>, index, !felt.type) -> ()
    %4 = "array.read"(%3, %1) : (!array.type<3 x !felt.type>, index) -> !felt.type
    %5 = "array.read"(%3, %1) : (!array.type<3 x !felt.type>, index) -> !felt.type
    %6 = "array.read"(%3, %2) : (!array.type<3 x !felt.type>, index) -> !felt.type
    %7 = "felt.sub"(%4, %5) : (!felt.type, !felt.type) -> !felt.type
    %8 = "array.read"(%3, %0) : (!array.type<3 x !felt.type>, index) -> !felt.type
    "function.return"(%7, %6, %8) : (!felt.type, !felt.type, !felt.type) -> ()
  }) : () -> ()
}) {llzk.lang} : () -> ()

// OUTPUT: "builtin.module"() ({
// OUTPUT:   "function.def"() <{function_type = (!felt.type) -> (!felt.type, !felt.type, !felt.type), sym_name = "f"}> ({
// OUTPUT:   ^bb0(%arg0: !felt.type):
// OUTPUT:     %0 = "llzk.nondet"() : () -> !felt.type
// OUTPUT:     %1 = "llzk.nondet"() : () -> !felt.type
// OUTPUT:     %2 = "felt.sub"(%1, %1) : (!felt.type, !felt.type) -> !felt.type
// OUTPUT:     "function.return"(%2, %0, %arg0) : (!felt.type, !felt.type, !felt.type) -> ()
// OUTPUT:   }) : () -> ()
// OUTPUT: }) {llzk.lang} : () -> ()
