// RUN: enzymemlir-opt %s --pass-pipeline='builtin.module(remove-unnecessary-enzyme-ops)'
// EXPECT: correct with enzymemlir-opt 84f56fc1
//
// value depends only on the induction variable: no buffer

"builtin.module"() ({
  "func.func"() <{function_type = (f64, f64) -> (f64, f64), sym_name = "f"}> ({
  ^bb0(%arg0: f64, %arg1: f64):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "arith.constant"() <{value = 1 : index}> : () -> index
    %2 = "arith.constant"() <{value = 4 : index}> : () -> index
    %3 = "arith.constant"() <{value = 0.000000e+00 : f64}> : () -> f64
    %4 = "arith.constant"() <{value = 3.000000e+00 : f64}> : () -> f64
    %5 = "enzyme.init"() : () -> !enzyme.Cache<f64>
    %6 = "scf.for"(%0, %2, %1, %arg0) ({
    ^bb0(%arg4: index, %arg5: f64):
      %11 = "arith.index_cast"(%arg4) : (index) -> i64
      %12 = "arith.sitofp"(%11) : (i64) -> f64
      %13 = "arith.mulf"(%12, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      "enzyme.push"(%5, %13) : (!enzyme.Cache<f64>, f64) -> ()
      %14 = "arith.addf"(%arg5, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      "scf.yield"(%14) : (f64) -> ()
    }) : (index, index, index, f64) -> f64
    %7 = "scf.for"(%0, %2, %1, %3) ({
    ^bb0(%arg2: index, %arg3: f64):
      %8 = "enzyme.pop"(%5) : (!enzyme.Cache<f64>) -> f64
      %9 = "arith.mulf"(%arg3, %4) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      %10 = "arith.addf"(%9, %8) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      "scf.yield"(%10) : (f64) -> ()
    }) : (index, index, index, f64) -> f64
    "func.return"(%6, %7) : (f64, f64) -> ()
  }) : () -> ()
}) : () -> ()

// OUTPUT: "builtin.module"() ({
// OUTPUT:   "func.func"() <{function_type = (f64, f64) -> (f64, f64), sym_name = "f"}> ({
// OUTPUT:   ^bb0(%arg0: f64, %arg1: f64):
// OUTPUT:     %0 = "arith.constant"() <{value = 3 : index}> : () -> index
// OUTPUT:     %1 = "arith.constant"() <{value = 0 : index}> : () -> index
// OUTPUT:     %2 = "arith.constant"() <{value = 1 : index}> : () -> index
// OUTPUT:     %3 = "arith.constant"() <{value = 4 : index}> : () -> index
// OUTPUT:     %4 = "arith.constant"() <{value = 0.000000e+00 : f64}> : () -> f64
// OUTPUT:     %5 = "arith.constant"() <{value = 3.000000e+00 : f64}> : () -> f64
// OUTPUT:     %6 = "scf.for"(%1, %3, %2, %arg0) ({
// OUTPUT:     ^bb0(%arg4: index, %arg5: f64):
// OUTPUT:       %14 = "arith.addf"(%arg5, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       "scf.yield"(%14) : (f64) -> ()
// OUTPUT:     }) : (index, index, index, f64) -> f64
// OUTPUT:     %7 = "scf.for"(%1, %3, %2, %4) ({
// OUTPUT:     ^bb0(%arg2: index, %arg3: f64):
// OUTPUT:       %8 = "arith.subi"(%0, %arg2) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
// OUTPUT:       %9 = "arith.index_cast"(%8) : (index) -> i64
// OUTPUT:       %10 = "arith.sitofp"(%9) : (i64) -> f64
// OUTPUT:       %11 = "arith.mulf"(%10, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       %12 = "arith.mulf"(%arg3, %5) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       %13 = "arith.addf"(%12, %11) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       "scf.yield"(%13) : (f64) -> ()
// OUTPUT:     }) : (index, index, index, f64) -> f64
// OUTPUT:     "func.return"(%6, %7) : (f64, f64) -> ()
// OUTPUT:   }) : () -> ()
// OUTPUT: }) : () -> ()
