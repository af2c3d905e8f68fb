// RUN: enzymemlir-opt %s --pass-pipeline='builtin.module(remove-unnecessary-enzyme-ops)'
// EXPECT: correct with enzymemlir-opt 84f56fc1
//
// written gradient becomes an iter_arg; read-only one is read before the loop

"builtin.module"() ({
  "func.func"() <{function_type = (f64, f64, index) -> (f64, f64), sym_name = "f"}> ({
  ^bb0(%arg0: f64, %arg1: f64, %arg2: index):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "arith.constant"() <{value = 1 : index}> : () -> index
    %2 = "enzyme.init"() : () -> !enzyme.Gradient<f64>
    %3 = "enzyme.init"() : () -> !enzyme.Gradient<f64>
    "enzyme.set"(%2, %arg0) : (!enzyme.Gradient<f64>, f64) -> ()
    "enzyme.set"(%3, %arg1) : (!enzyme.Gradient<f64>, f64) -> ()
    "scf.for"(%0, %arg2, %1) ({
    ^bb0(%arg3: index):
      %6 = "enzyme.get"(%2) : (!enzyme.Gradient<f64>) -> f64
      %7 = "enzyme.get"(%3) : (!enzyme.Gradient<f64>) -> f64
      %8 = "arith.mulf"(%6, %7) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      %9 = "arith.addf"(%8, %arg0) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      "enzyme.set"(%2, %9) : (!enzyme.Gradient<f64>, f64) -> ()
      "scf.yield"() : () -> ()
    }) : (index, index, index) -> ()
    %4 = "enzyme.get"(%2) : (!enzyme.Gradient<f64>) -> f64
    %5 = "enzyme.get"(%3) : (!enzyme.Gradient<f64>) -> f64
    "func.return"(%4, %5) : (f64, f64) -> ()
  }) : () -> ()
}) : () -> ()

// OUTPUT: "builtin.module"() ({
// OUTPUT:   "func.func"() <{function_type = (f64, f64, index) -> (f64, f64), sym_name = "f"}> ({
// OUTPUT:   ^bb0(%arg0: f64, %arg1: f64, %arg2: index):
// OUTPUT:     %0 = "arith.constant"() <{value = 0 : index}> : () -> index
// OUTPUT:     %1 = "arith.constant"() <{value = 1 : index}> : () -> index
// OUTPUT:     %2 = "scf.for"(%0, %arg2, %1, %arg0) ({
// OUTPUT:     ^bb0(%arg3: index, %arg4: f64):
// OUTPUT:       %3 = "arith.mulf"(%arg4, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       %4 = "arith.addf"(%3, %arg0) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       "scf.yield"(%4) : (f64) -> ()
// OUTPUT:     }) : (index, index, index, f64) -> f64
// OUTPUT:     "func.return"(%2, %arg1) : (f64, f64) -> ()
// OUTPUT:   }) : () -> ()
// OUTPUT: }) : () -> ()
