// RUN: enzymemlir-opt %s --pass-pipeline='builtin.module(remove-unnecessary-enzyme-ops)'
// EXPECT: disputed with enzymemlir-opt 84f56fc1
//
// run-time upper bound below the lower bound: no iterations

"builtin.module"() ({
  "func.func"() <{function_type = (f64, f64, index) -> (f64, f64), sym_name = "f"}> ({
  ^bb0(%arg0: f64, %arg1: f64, %arg2: index):
    %0 = "arith.constant"() <{value = 1 : index}> : () -> index
    %1 = "arith.constant"() <{value = 2 : index}> : () -> index
    %2 = "arith.constant"() <{value = 0.000000e+00 : f64}> : () -> f64
    %3 = "arith.constant"() <{value = 3.000000e+00 : f64}> : () -> f64
    %4 = "enzyme.init"() : () -> !enzyme.Cache<f64>
    %5 = "scf.for"(%1, %arg2, %0, %arg0) ({
    ^bb0(%arg5: index, %arg6: f64):
      "enzyme.push"(%4, %arg6) : (!enzyme.Cache<f64>, f64) -> ()
      %10 = "arith.addf"(%arg6, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      "scf.yield"(%10) : (f64) -> ()
    }) : (index, index, index, f64) -> f64
    %6 = "scf.for"(%1, %arg2, %0, %2) ({
    ^bb0(%arg3: index, %arg4: f64):
      %7 = "enzyme.pop"(%4) : (!enzyme.Cache<f64>) -> f64
      %8 = "arith.mulf"(%arg4, %3) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      %9 = "arith.addf"(%8, %7) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      "scf.yield"(%9) : (f64) -> ()
    }) : (index, index, index, f64) -> f64
    "func.return"(%5, %6) : (f64, f64) -> ()
  }) : () -> ()
}) : () -> ()

// OUTPUT: "builtin.module"() ({
// OUTPUT:   "func.func"() <{function_type = (f64, f64, index) -> (f64, f64), sym_name = "f"}> ({
// OUTPUT:   ^bb0(%arg0: f64, %arg1: f64, %arg2: index):
// OUTPUT:     %0 = "arith.constant"() <{value = 1 : index}> : () -> index
// OUTPUT:     %1 = "arith.constant"() <{value = 2 : index}> : () -> index
// OUTPUT:     %2 = "arith.constant"() <{value = 0.000000e+00 : f64}> : () -> f64
// OUTPUT:     %3 = "arith.constant"() <{value = 3.000000e+00 : f64}> : () -> f64
// OUTPUT:     %4 = "arith.subi"(%arg2, %1) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
// OUTPUT:     %5 = "memref.alloc"(%4) <{operandSegmentSizes = array<i32: 1, 0>}> : (index) -> memref<?xf64>
// OUTPUT:     %6 = "scf.for"(%1, %arg2, %0, %arg0) ({
// OUTPUT:     ^bb0(%arg5: index, %arg6: f64):
// OUTPUT:       %15 = "arith.subi"(%arg5, %1) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
// OUTPUT:       "memref.store"(%arg6, %5, %15) <{nontemporal = false}> : (f64, memref<?xf64>, index) -> ()
// OUTPUT:       %16 = "arith.addf"(%arg6, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       "scf.yield"(%16) : (f64) -> ()
// OUTPUT:     }) : (index, index, index, f64) -> f64
// OUTPUT:     %7 = "arith.subi"(%arg2, %1) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
// OUTPUT:     %8 = "scf.for"(%1, %arg2, %0, %2) ({
// OUTPUT:     ^bb0(%arg3: index, %arg4: f64):
// OUTPUT:       %9 = "arith.subi"(%arg3, %1) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
// OUTPUT:       %10 = "arith.subi"(%7, %0) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
// OUTPUT:       %11 = "arith.subi"(%10, %9) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
// OUTPUT:       %12 = "memref.load"(%5, %11) <{nontemporal = false}> : (memref<?xf64>, index) -> f64
// OUTPUT:       %13 = "arith.mulf"(%arg4, %3) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       %14 = "arith.addf"(%13, %12) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       "scf.yield"(%14) : (f64) -> ()
// OUTPUT:     }) : (index, index, index, f64) -> f64
// OUTPUT:     "memref.dealloc"(%5) : (memref<?xf64>) -> ()
// OUTPUT:     "func.return"(%6, %8) : (f64, f64) -> ()
// OUTPUT:   }) : () -> ()
// OUTPUT: }) : () -> ()
