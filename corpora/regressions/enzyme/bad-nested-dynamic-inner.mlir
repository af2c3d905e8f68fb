// RUN: enzymemlir-opt %s --pass-pipeline='builtin.module(remove-unnecessary-enzyme-ops)'
// EXPECT: invalid-ir with enzymemlir-opt 84f56fc1
//
// static outer, run-time inner trip count

"builtin.module"() ({
  "func.func"() <{function_type = (f64, f64, index) -> (f64, f64), sym_name = "f"}> ({
  ^bb0(%arg0: f64, %arg1: f64, %arg2: index):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "arith.constant"() <{value = 1 : index}> : () -> index
    %2 = "arith.constant"() <{value = 2 : index}> : () -> index
    %3 = "arith.constant"() <{value = 0.000000e+00 : f64}> : () -> f64
    %4 = "arith.constant"() <{value = 3.000000e+00 : f64}> : () -> f64
    %5 = "enzyme.init"() : () -> !enzyme.Cache<f64>
    %6 = "scf.for"(%0, %2, %1, %arg0) ({
    ^bb0(%arg7: index, %arg8: f64):
      %12 = "scf.for"(%0, %arg2, %1, %arg8) ({
      ^bb0(%arg9: index, %arg10: f64):
        "enzyme.push"(%5, %arg10) : (!enzyme.Cache<f64>, f64) -> ()
        %13 = "arith.addf"(%arg10, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
        "scf.yield"(%13) : (f64) -> ()
      }) : (index, index, index, f64) -> f64
      "scf.yield"(%12) : (f64) -> ()
    }) : (index, index, index, f64) -> f64
    %7 = "scf.for"(%0, %2, %1, %3) ({
    ^bb0(%arg3: index, %arg4: f64):
      %8 = "scf.for"(%0, %arg2, %1, %arg4) ({
      ^bb0(%arg5: index, %arg6: f64):
        %9 = "enzyme.pop"(%5) : (!enzyme.Cache<f64>) -> f64
        %10 = "arith.mulf"(%arg6, %4) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
        %11 = "arith.addf"(%10, %9) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
        "scf.yield"(%11) : (f64) -> ()
      }) : (index, index, index, f64) -> f64
      "scf.yield"(%8) : (f64) -> ()
    }) : (index, index, index, f64) -> f64
    "func.return"(%6, %7) : (f64, f64) -> ()
  }) : () -> ()
}) : () -> ()
