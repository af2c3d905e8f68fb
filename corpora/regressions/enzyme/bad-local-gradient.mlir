// RUN: enzymemlir-opt %s --pass-pipeline='builtin.module(remove-unnecessary-enzyme-ops)'
// EXPECT: invalid-ir with enzymemlir-opt 84f56fc1
//
// gradient declared in a loop body, updated by an if there; another gradient
// carried

"builtin.module"() ({
  "func.func"() <{function_type = (f64, f64, i1) -> (f64, f64), sym_name = "f"}> ({
  ^bb0(%arg0: f64, %arg1: f64, %arg2: i1):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "arith.constant"() <{value = 1 : index}> : () -> index
    %2 = "arith.constant"() <{value = 3 : index}> : () -> index
    %3 = "enzyme.init"() : () -> !enzyme.Gradient<f64>
    "enzyme.set"(%3, %arg1) : (!enzyme.Gradient<f64>, f64) -> ()
    "scf.for"(%0, %2, %1) ({
    ^bb0(%arg3: index):
      %5 = "enzyme.init"() : () -> !enzyme.Gradient<f64>
      "enzyme.set"(%5, %arg0) : (!enzyme.Gradient<f64>, f64) -> ()
      "scf.if"(%arg2) ({
        "enzyme.set"(%5, %arg1) : (!enzyme.Gradient<f64>, f64) -> ()
        "scf.yield"() : () -> ()
      }, {
      }) : (i1) -> ()
      %6 = "enzyme.get"(%5) : (!enzyme.Gradient<f64>) -> f64
      %7 = "enzyme.get"(%3) : (!enzyme.Gradient<f64>) -> f64
      %8 = "arith.addf"(%6, %7) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      "enzyme.set"(%3, %8) : (!enzyme.Gradient<f64>, f64) -> ()
      "scf.yield"() : () -> ()
    }) : (index, index, index) -> ()
    %4 = "enzyme.get"(%3) : (!enzyme.Gradient<f64>) -> f64
    "func.return"(%4, %arg1) : (f64, f64) -> ()
  }) : () -> ()
}) : () -> ()
