// RUN: enzymemlir-opt %s --pass-pipeline='builtin.module(remove-unnecessary-enzyme-ops)'
// EXPECT: correct with enzymemlir-opt 84f56fc1
//
// same with min-cut: recomputed in the reverse arms

"builtin.module"() ({
  "func.func"() <{function_type = (f64, f64, i1) -> (f64, f64), sym_name = "f"}> ({
  ^bb0(%arg0: f64, %arg1: f64, %arg2: i1):
    %0 = "arith.constant"() <{value = 3.000000e+00 : f64}> : () -> f64
    %1 = "enzyme.init"() : () -> !enzyme.Cache<f64>
    %2 = "enzyme.init"() : () -> !enzyme.Cache<f64>
    %3 = "enzyme.init"() : () -> !enzyme.Cache<f64>
    %4 = "scf.if"(%arg2) ({
      %12 = "arith.mulf"(%arg0, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      "enzyme.push"(%1, %12) : (!enzyme.Cache<f64>, f64) -> ()
      "enzyme.push"(%3, %arg0) : (!enzyme.Cache<f64>, f64) -> ()
      "scf.yield"(%12) : (f64) -> ()
    }, {
      %11 = "arith.subf"(%arg0, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      "enzyme.push"(%2, %11) : (!enzyme.Cache<f64>, f64) -> ()
      "scf.yield"(%11) : (f64) -> ()
    }) : (i1) -> f64
    %5 = "scf.if"(%arg2) ({
      %8 = "enzyme.pop"(%3) : (!enzyme.Cache<f64>) -> f64
      %9 = "enzyme.pop"(%1) : (!enzyme.Cache<f64>) -> f64
      %10 = "arith.addf"(%9, %8) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      "scf.yield"(%10) : (f64) -> ()
    }, {
      %6 = "enzyme.pop"(%2) : (!enzyme.Cache<f64>) -> f64
      %7 = "arith.mulf"(%6, %0) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      "scf.yield"(%7) : (f64) -> ()
    }) : (i1) -> f64
    "func.return"(%4, %5) : (f64, f64) -> ()
  }) : () -> ()
}) : () -> ()

// OUTPUT: "builtin.module"() ({
// OUTPUT:   "func.func"() <{function_type = (f64, f64, i1) -> (f64, f64), sym_name = "f"}> ({
// OUTPUT:   ^bb0(%arg0: f64, %arg1: f64, %arg2: i1):
// OUTPUT:     %0 = "arith.constant"() <{value = 3.000000e+00 : f64}> : () -> f64
// OUTPUT:     %1 = "scf.if"(%arg2) ({
// OUTPUT:       %8 = "arith.mulf"(%arg0, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       "scf.yield"(%8) : (f64) -> ()
// OUTPUT:     }, {
// OUTPUT:       %7 = "arith.subf"(%arg0, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       "scf.yield"(%7) : (f64) -> ()
// OUTPUT:     }) : (i1) -> f64
// OUTPUT:     %2 = "scf.if"(%arg2) ({
// OUTPUT:       %5 = "arith.mulf"(%arg0, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       %6 = "arith.addf"(%5, %arg0) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       "scf.yield"(%6) : (f64) -> ()
// OUTPUT:     }, {
// OUTPUT:       %3 = "arith.subf"(%arg0, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       %4 = "arith.mulf"(%3, %0) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       "scf.yield"(%4) : (f64) -> ()
// OUTPUT:     }) : (i1) -> f64
// OUTPUT:     "func.return"(%1, %2) : (f64, f64) -> ()
// OUTPUT:   }) : () -> ()
// OUTPUT: }) : () -> ()
