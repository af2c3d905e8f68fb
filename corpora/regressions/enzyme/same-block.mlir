// RUN: enzymemlir-opt %s --pass-pipeline='builtin.module(remove-unnecessary-enzyme-ops)'
// EXPECT: correct with enzymemlir-opt 84f56fc1
//
// same-block forwarding in LIFO order; dead cache and gradient

"builtin.module"() ({
  "func.func"() <{function_type = (f64, f64) -> (f64, f64), sym_name = "f"}> ({
  ^bb0(%arg0: f64, %arg1: f64):
    %0 = "enzyme.init"() : () -> !enzyme.Cache<f64>
    %1 = "enzyme.init"() : () -> !enzyme.Cache<f64>
    %2 = "enzyme.init"() : () -> !enzyme.Gradient<f64>
    %3 = "enzyme.init"() : () -> !enzyme.Gradient<f64>
    "enzyme.push"(%0, %arg0) : (!enzyme.Cache<f64>, f64) -> ()
    "enzyme.push"(%0, %arg1) : (!enzyme.Cache<f64>, f64) -> ()
    "enzyme.push"(%1, %arg0) : (!enzyme.Cache<f64>, f64) -> ()
    "enzyme.set"(%3, %arg1) : (!enzyme.Gradient<f64>, f64) -> ()
    %4 = "enzyme.pop"(%0) : (!enzyme.Cache<f64>) -> f64
    %5 = "enzyme.pop"(%0) : (!enzyme.Cache<f64>) -> f64
    "enzyme.set"(%2, %arg0) : (!enzyme.Gradient<f64>, f64) -> ()
    "enzyme.set"(%2, %4) : (!enzyme.Gradient<f64>, f64) -> ()
    %6 = "enzyme.get"(%2) : (!enzyme.Gradient<f64>) -> f64
    %7 = "enzyme.ignore_derivatives"(%6) : (f64) -> f64
    %8 = "arith.subf"(%7, %5) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
    "func.return"(%8, %5) : (f64, f64) -> ()
  }) : () -> ()
}) : () -> ()

// OUTPUT: "builtin.module"() ({
// OUTPUT:   "func.func"() <{function_type = (f64, f64) -> (f64, f64), sym_name = "f"}> ({
// OUTPUT:   ^bb0(%arg0: f64, %arg1: f64):
// OUTPUT:     %0 = "arith.subf"(%arg1, %arg0) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:     "func.return"(%0, %arg0) : (f64, f64) -> ()
// OUTPUT:   }) : () -> ()
// OUTPUT: }) : () -> ()
