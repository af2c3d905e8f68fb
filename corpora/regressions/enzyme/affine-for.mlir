// RUN: enzymemlir-opt %s --pass-pipeline='builtin.module(remove-unnecessary-enzyme-ops)'
// EXPECT: correct with enzymemlir-opt 84f56fc1
//
// affine.for pair

#map = affine_map<() -> (0)>
#map1 = affine_map<() -> (4)>
"builtin.module"() ({
  "func.func"() <{function_type = (f64, f64) -> (f64, f64), sym_name = "f"}> ({
  ^bb0(%arg0: f64, %arg1: f64):
    %0 = "arith.constant"() <{value = 0.000000e+00 : f64}> : () -> f64
    %1 = "arith.constant"() <{value = 3.000000e+00 : f64}> : () -> f64
    %2 = "enzyme.init"() : () -> !enzyme.Cache<f64>
    %3 = "affine.for"(%arg0) <{lowerBoundMap = #map, operandSegmentSizes = array<i32: 0, 0, 1>, step = 1 : index, upperBoundMap = #map1}> ({
    ^bb0(%arg4: index, %arg5: f64):
      "enzyme.push"(%2, %arg5) : (!enzyme.Cache<f64>, f64) -> ()
      %8 = "arith.addf"(%arg5, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      "affine.yield"(%8) : (f64) -> ()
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

// OUTPUT: #map = affine_map<() -> (0)>
// OUTPUT: #map1 = affine_map<() -> (4)>
// OUTPUT: "builtin.module"() ({
// OUTPUT:   "func.func"() <{function_type = (f64, f64) -> (f64, f64), sym_name = "f"}> ({
// OUTPUT:   ^bb0(%arg0: f64, %arg1: f64):
// OUTPUT:     %0 = "arith.constant"() <{value = 3 : index}> : () -> index
// OUTPUT:     %1 = "arith.constant"() <{value = 0.000000e+00 : f64}> : () -> f64
// OUTPUT:     %2 = "arith.constant"() <{value = 3.000000e+00 : f64}> : () -> f64
// OUTPUT:     %3 = "memref.alloc"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<4xf64>
// OUTPUT:     %4 = "affine.for"(%arg0) <{lowerBoundMap = #map, operandSegmentSizes = array<i32: 0, 0, 1>, step = 1 : index, upperBoundMap = #map1}> ({
// OUTPUT:     ^bb0(%arg4: index, %arg5: f64):
// OUTPUT:       "memref.store"(%arg5, %3, %arg4) <{nontemporal = false}> : (f64, memref<4xf64>, index) -> ()
// OUTPUT:       %10 = "arith.addf"(%arg5, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       "affine.yield"(%10) : (f64) -> ()
// OUTPUT:     }) : (f64) -> f64
// OUTPUT:     %5 = "affine.for"(%1) <{lowerBoundMap = #map, operandSegmentSizes = array<i32: 0, 0, 1>, step = 1 : index, upperBoundMap = #map1}> ({
// OUTPUT:     ^bb0(%arg2: index, %arg3: f64):
// OUTPUT:       %6 = "arith.subi"(%0, %arg2) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
// OUTPUT:       %7 = "memref.load"(%3, %6) <{nontemporal = false}> : (memref<4xf64>, index) -> f64
// OUTPUT:       %8 = "arith.mulf"(%arg3, %2) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       %9 = "arith.addf"(%8, %7) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       "affine.yield"(%9) : (f64) -> ()
// OUTPUT:     }) : (f64) -> f64
// OUTPUT:     "memref.dealloc"(%3) : (memref<4xf64>) -> ()
// OUTPUT:     "func.return"(%4, %5) : (f64, f64) -> ()
// OUTPUT:   }) : () -> ()
// OUTPUT: }) : () -> ()
