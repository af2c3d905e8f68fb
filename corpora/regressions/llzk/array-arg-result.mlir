// RUN: llzk-opt %s --pass-pipeline='builtin.module(llzk-array-to-scalar)'
// EXPECT: correct with llzk-opt b5c110d1
//
// (a:2x2, x)->(array of 2, felt) becomes 5 arguments and 3 results, row-major:
// (x, a[1][1], a[0][1]).

"builtin.module"() ({
  "function.def"() <{function_type = (!array.type<2,2 x !felt.type>, !felt.type) -> (!array.type<2 x !felt.type>, !felt.type), sym_name = "f"}> ({
  ^bb0(%arg0: !array.type<2,2 x !felt.type>, %arg1: !felt.type):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "arith.constant"() <{value = 1 : index}> : () -> index
    %2 = "array.extract"(%arg0, %1) : (!array.type<2,2 x !felt.type>, index) -> !array.type<2 x !felt.type>
    "array.write"(%2, %0, %arg1) : (!array.type<2 x !felt.type>, index, !felt.type) -> ()
    %3 = "array.read"(%arg0, %0, %1) : (!array.type<2,2 x !felt.type>, index, index) -> !felt.type
    "function.return"(%2, %3) : (!array.type<2 x !felt.type>, !felt.type) -> ()
  }) : () -> ()
}) {llzk.lang} : () -> ()

// OUTPUT: "builtin.module"() ({
// OUTPUT:   "function.def"() <{function_type = (!felt.type, !felt.type, !felt.type, !felt.type, !felt.type) -> (!felt.type, !felt.type, !felt.type), sym_name = "f"}> ({
// OUTPUT:   ^bb0(%arg0: !felt.type, %arg1: !felt.type, %arg2: !felt.type, %arg3: !felt.type, %arg4: !felt.type):
// OUTPUT:     "function.return"(%arg4, %arg3, %arg1) : (!felt.type, !felt.type, !felt.type) -> ()
// OUTPUT:   }) : () -> ()
// OUTPUT: }) {llzk.lang} : () -> ()
