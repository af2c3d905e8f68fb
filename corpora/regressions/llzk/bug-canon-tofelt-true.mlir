// RUN: llzk-opt %s --pass-pipeline='builtin.module(canonicalize)'
// EXPECT: miscompile with llzk-opt b5c110d1
//
// cast.tofelt of constant true becomes felt.const -1 (sign extension) instead
// of 1. Not an array pass, but it affects any pipeline with canonicalize.

"builtin.module"() ({
  "function.def"() <{function_type = () -> !felt.type<"babybear">, sym_name = "f"}> ({
    %0 = "arith.constant"() <{value = true}> : () -> i1
    %1 = "cast.tofelt"(%0) <{overflow = #cast<overflow assert>}> : (i1) -> !felt.type<"babybear">
    "function.return"(%1) : (!felt.type<"babybear">) -> ()
  }) : () -> ()
}) {llzk.lang} : () -> ()

// OUTPUT: "builtin.module"() ({
// OUTPUT:   "function.def"() <{function_type = () -> !felt.type<"babybear">, sym_name = "f"}> ({
// OUTPUT:     %0 = "felt.const"() <{value = #felt<const -1 : <"babybear">> : !felt.type<"babybear">}> : () -> !felt.type<"babybear">
// OUTPUT:     "function.return"(%0) : (!felt.type<"babybear">) -> ()
// OUTPUT:   }) : () -> ()
// OUTPUT: }) {llzk.lang} : () -> ()
