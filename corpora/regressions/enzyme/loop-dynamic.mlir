// RUN: enzymemlir-opt %s --pass-pipeline='builtin.module(remove-unnecessary-enzyme-ops)'
// EXPECT: disputed with enzymemlir-opt 84f56fc1
//
// run-time trip count; the bound itself goes through a cache. Right for trip
// counts of zero or more; a negative one allocates a negative size, as in case
// 23.

"builtin.module"() ({
  "func.func"() <{function_type = (f64, f64, index) -> (f64, f64), sym_name = "f"}> ({
  ^bb0(%arg0: f64, %arg1: f64, %arg2: index):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "arith.constant"() <{value = 1 : index}> : () -> index
    %2 = "arith.constant"() <{value = 0.000000e+00 : f64}> : () -> f64
    %3 = "arith.constant"() <{value = 3.000000e+00 : f64}> : () -> f64
    %4 = "enzyme.init"() : () -> !enzyme.Cache<f64>
    %5 = "enzyme.init"() : () -> !enzyme.Cache<index>
    "enzyme.push"(%5, %arg2) : (!enzyme.Cache<index>, index) -> ()
    %6 = "scf.for"(%0, %arg2, %1, %arg0) ({
    ^bb0(%arg5: index, %arg6: f64):
      "enzyme.push"(%4, %arg6) : (!enzyme.Cache<f64>, f64) -> ()
      %12 = "arith.addf"(%arg6, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      "scf.yield"(%12) : (f64) -> ()
    }) : (index, index, index, f64) -> f64
    %7 = "enzyme.pop"(%5) : (!enzyme.Cache<index>) -> index
    %8 = "scf.for"(%0, %7, %1, %2) ({
    ^bb0(%arg3: index, %arg4: f64):
      %9 = "enzyme.pop"(%4) : (!enzyme.Cache<f64>) -> f64
      %10 = "arith.mulf"(%arg4, %3) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      %11 = "arith.addf"(%10, %9) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      "scf.yield"(%11) : (f64) -> ()
    }) : (index, index, index, f64) -> f64
    "func.return"(%6, %8) : (f64, f64) -> ()
  }) : () -> ()
}) : () -> ()

// OUTPUT: "builtin.module"() ({
// OUTPUT:   "func.func"() <{function_type = (f64, f64, index) -> (f64, f64), sym_name = "f"}> ({
// OUTPUT:   ^bb0(%arg0: f64, %arg1: f64, %arg2: index):
// OUTPUT:     %0 = "arith.constant"() <{value = 0 : index}> : () -> index
// OUTPUT:     %1 = "arith.constant"() <{value = 1 : index}> : () -> index
// OUTPUT:     %2 = "arith.constant"() <{value = 0.000000e+00 : f64}> : () -> f64
// OUTPUT:     %3 = "arith.constant"() <{value = 3.000000e+00 : f64}> : () -> f64
// OUTPUT:     %4 = "memref.alloc"(%arg2) <{operandSegmentSizes = array<i32: 1, 0>}> : (index) -> memref<?xf64>
// OUTPUT:     %5 = "scf.for"(%0, %arg2, %1, %arg0) ({
// OUTPUT:     ^bb0(%arg5: index, %arg6: f64):
// OUTPUT:       "memref.store"(%arg6, %4, %arg5) <{nontemporal = false}> : (f64, memref<?xf64>, index) -> ()
// OUTPUT:       %12 = "arith.addf"(%arg6, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       "scf.yield"(%12) : (f64) -> ()
// OUTPUT:     }) : (index, index, index, f64) -> f64
// OUTPUT:     %6 = "scf.for"(%0, %arg2, %1, %2) ({
// OUTPUT:     ^bb0(%arg3: index, %arg4: f64):
// OUTPUT:       %7 = "arith.subi"(%arg2, %1) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
// OUTPUT:       %8 = "arith.subi"(%7, %arg3) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
// OUTPUT:       %9 = "memref.load"(%4, %8) <{nontemporal = false}> : (memref<?xf64>, index) -> f64
// OUTPUT:       %10 = "arith.mulf"(%arg4, %3) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       %11 = "arith.addf"(%10, %9) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       "scf.yield"(%11) : (f64) -> ()
// OUTPUT:     }) : (index, index, index, f64) -> f64
// OUTPUT:     "memref.dealloc"(%4) : (memref<?xf64>) -> ()
// OUTPUT:     "func.return"(%5, %6) : (f64, f64) -> ()
// OUTPUT:   }) : () -> ()
// OUTPUT: }) : () -> ()
