// RUN: enzymemlir-opt %s --pass-pipeline='builtin.module(remove-unnecessary-enzyme-ops)'
// EXPECT: miscompile with enzymemlir-opt 84f56fc1
//
// affine.for induction variable recomputed with lower bound 1

#map = affine_map<() -> (1)>
#map1 = affine_map<() -> (4)>
"builtin.module"() ({
  "func.func"() <{function_type = (f64, f64) -> (f64, f64), sym_name = "f"}> ({
  ^bb0(%arg0: f64, %arg1: f64):
    %0 = "arith.constant"() <{value = 0.000000e+00 : f64}> : () -> f64
    %1 = "arith.constant"() <{value = 3.000000e+00 : f64}> : () -> f64
    %2 = "enzyme.init"() : () -> !enzyme.Cache<f64>
    %3 = "affine.for"(%arg0) <{lowerBoundMap = #map, operandSegmentSizes = array<i32: 0, 0, 1>, step = 1 : index, upperBoundMap = #map1}> ({
    ^bb0(%arg4: index, %arg5: f64):
      %8 = "arith.index_cast"(%arg4) : (index) -> i64
      %9 = "arith.sitofp"(%8) : (i64) -> f64
      %10 = "arith.mulf"(%9, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      "enzyme.push"(%2, %10) : (!enzyme.Cache<f64>, f64) -> ()
      %11 = "arith.addf"(%arg5, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      "affine.yield"(%11) : (f64) -> ()
    }) : (f64) -> f64
    %4 = "affine.for"(%0) <{lowerBoundMap = #map, operandSegmentSizes = array<i32: 0, 0, 1>, step = 1 : index, upperBoundMap = #map1}> ({
    ^bb0(%arg2: index, %arg3: f64):
      %5 = "enzyme.pop"(%2) : (!enzyme.Cache<f64>) -> f64
      %6 = "arith.mulf"(%arg3, %1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      %7 = "arith.addf"(%6, %5) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      "affine.yield"(%7) : (f64) -> ()
    }) : (f64) -> f64
    "func.return"(%3, %4) : (f64, f64) -> ()
  }) : () -> ()
}) : () -> ()

// OUTPUT: #map = affine_map<() -> (1)>
// OUTPUT: #map1 = affine_map<() -> (4)>
// OUTPUT: "builtin.module"() ({
// OUTPUT:   "func.func"() <{function_type = (f64, f64) -> (f64, f64), sym_name = "f"}> ({
// OUTPUT:   ^bb0(%arg0: f64, %arg1: f64):
// OUTPUT:     %0 = "arith.constant"() <{value = 0.000000e+00 : f64}> : () -> f64
// OUTPUT:     %1 = "arith.constant"() <{value = 3.000000e+00 : f64}> : () -> f64
// OUTPUT:     %2 = "affine.for"(%arg0) <{lowerBoundMap = #map, operandSegmentSizes = array<i32: 0, 0, 1>, step = 1 : index, upperBoundMap = #map1}> ({
// OUTPUT:     ^bb0(%arg4: index, %arg5: f64):
// OUTPUT:       %9 = "arith.addf"(%arg5, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       "affine.yield"(%9) : (f64) -> ()
// OUTPUT:     }) : (f64) -> f64
// OUTPUT:     %3 = "affine.for"(%0) <{lowerBoundMap = #map, operandSegmentSizes = array<i32: 0, 0, 1>, step = 1 : index, upperBoundMap = #map1}> ({
// OUTPUT:     ^bb0(%arg2: index, %arg3: f64):
// OUTPUT:       %4 = "arith.index_cast"(%arg2) : (index) -> i64
// OUTPUT:       %5 = "arith.sitofp"(%4) : (i64) -> f64
// OUTPUT:       %6 = "arith.mulf"(%5, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       %7 = "arith.mulf"(%arg3, %1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       %8 = "arith.addf"(%7, %6) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       "affine.yield"(%8) : (f64) -> ()
// OUTPUT:     }) : (f64) -> f64
// OUTPUT:     "func.return"(%2, %3) : (f64, f64) -> ()
// OUTPUT:   }) : () -> ()
// OUTPUT: }) : () -> ()
