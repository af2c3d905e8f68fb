// RUN: enzymemlir-opt %s --pass-pipeline='builtin.module(remove-unnecessary-enzyme-ops)'
// EXPECT: correct with enzymemlir-opt 84f56fc1
//
// gradient set in one arm of an if inside a loop

"builtin.module"() ({
  "func.func"() <{function_type = (f64, f64, index) -> (f64, f64), sym_name = "f"}> ({
  ^bb0(%arg0: f64, %arg1: f64, %arg2: index):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "arith.constant"() <{value = 1 : index}> : () -> index
    %2 = "arith.constant"() <{value = 4 : index}> : () -> index
    %3 = "enzyme.init"() : () -> !enzyme.Gradient<f64>
    "enzyme.set"(%3, %arg0) : (!enzyme.Gradient<f64>, f64) -> ()
    "scf.for"(%0, %2, %1) ({
    ^bb0(%arg3: index):
      %5 = "arith.cmpi"(%arg3, %arg2) <{predicate = 2 : i64}> : (index, index) -> i1
      "scf.if"(%5) ({
        %6 = "enzyme.get"(%3) : (!enzyme.Gradient<f64>) -> f64
        %7 = "arith.mulf"(%6, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
        "enzyme.set"(%3, %7) : (!enzyme.Gradient<f64>, f64) -> ()
        "scf.yield"() : () -> ()
      }, {
      }) : (i1) -> ()
      "scf.yield"() : () -> ()
    }) : (index, index, index) -> ()
    %4 = "enzyme.get"(%3) : (!enzyme.Gradient<f64>) -> f64
    "func.return"(%4, %arg1) : (f64, f64) -> ()
  }) : () -> ()
}) : () -> ()

// OUTPUT: "builtin.module"() ({
// OUTPUT:   "func.func"() <{function_type = (f64, f64, index) -> (f64, f64), sym_name = "f"}> ({
// OUTPUT:   ^bb0(%arg0: f64, %arg1: f64, %arg2: index):
// OUTPUT:     %0 = "arith.constant"() <{value = 0 : index}> : () -> index
// OUTPUT:     %1 = "arith.constant"() <{value = 1 : index}> : () -> index
// OUTPUT:     %2 = "arith.constant"() <{value = 4 : index}> : () -> index
// OUTPUT:     %3 = "scf.for"(%0, %2, %1, %arg0) ({
// OUTPUT:     ^bb0(%arg3: index, %arg4: f64):
// OUTPUT:       %4 = "arith.cmpi"(%arg3, %arg2) <{predicate = 2 : i64}> : (index, index) -> i1
// OUTPUT:       %5 = "scf.if"(%4) ({
// OUTPUT:         %6 = "arith.mulf"(%arg4, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:         "scf.yield"(%6) : (f64) -> ()
// OUTPUT:       }, {
// OUTPUT:         "scf.yield"(%arg4) : (f64) -> ()
// OUTPUT:       }) : (i1) -> f64
// OUTPUT:       "scf.yield"(%5) : (f64) -> ()
// OUTPUT:     }) : (index, index, index, f64) -> f64
// OUTPUT:     "func.return"(%3, %arg1) : (f64, f64) -> ()
// OUTPUT:   }) : () -> ()
// OUTPUT: }) : () -> ()
