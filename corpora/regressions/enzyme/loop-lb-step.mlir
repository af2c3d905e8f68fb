// RUN: enzymemlir-opt %s --pass-pipeline='builtin.module(remove-unnecessary-enzyme-ops)'
// EXPECT: correct with enzymemlir-opt 84f56fc1
//
// lower bound 2, step 2, step divides the range

"builtin.module"() ({
  "func.func"() <{function_type = (f64, f64) -> (f64, f64), sym_name = "f"}> ({
  ^bb0(%arg0: f64, %arg1: f64):
    %0 = "arith.constant"() <{value = 2 : index}> : () -> index
    %1 = "arith.constant"() <{value = 6 : index}> : () -> index
    %2 = "arith.constant"() <{value = 0.000000e+00 : f64}> : () -> f64
    %3 = "arith.constant"() <{value = 3.000000e+00 : f64}> : () -> f64
    %4 = "enzyme.init"() : () -> !enzyme.Cache<f64>
    %5 = "scf.for"(%0, %1, %0, %arg0) ({
    ^bb0(%arg4: index, %arg5: f64):
      "enzyme.push"(%4, %arg5) : (!enzyme.Cache<f64>, f64) -> ()
      %10 = "arith.addf"(%arg5, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      "scf.yield"(%10) : (f64) -> ()
    }) : (index, index, index, f64) -> f64
    %6 = "scf.for"(%0, %1, %0, %2) ({
    ^bb0(%arg2: index, %arg3: f64):
      %7 = "enzyme.pop"(%4) : (!enzyme.Cache<f64>) -> f64
      %8 = "arith.mulf"(%arg3, %3) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      %9 = "arith.addf"(%8, %7) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      "scf.yield"(%9) : (f64) -> ()
    }) : (index, index, index, f64) -> f64
    "func.return"(%5, %6) : (f64, f64) -> ()
  }) : () -> ()
}) : () -> ()

// OUTPUT: "builtin.module"() ({
// OUTPUT:   "func.func"() <{function_type = (f64, f64) -> (f64, f64), sym_name = "f"}> ({
// OUTPUT:   ^bb0(%arg0: f64, %arg1: f64):
// OUTPUT:     %0 = "arith.constant"() <{value = 1 : index}> : () -> index
// OUTPUT:     %1 = "arith.constant"() <{value = 2 : index}> : () -> index
// OUTPUT:     %2 = "arith.constant"() <{value = 6 : index}> : () -> index
// OUTPUT:     %3 = "arith.constant"() <{value = 0.000000e+00 : f64}> : () -> f64
// OUTPUT:     %4 = "arith.constant"() <{value = 3.000000e+00 : f64}> : () -> f64
// OUTPUT:     %5 = "memref.alloc"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<2xf64>
// OUTPUT:     %6 = "scf.for"(%1, %2, %1, %arg0) ({
// OUTPUT:     ^bb0(%arg4: index, %arg5: f64):
// OUTPUT:       %14 = "arith.subi"(%arg4, %1) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
// OUTPUT:       %15 = "arith.divui"(%14, %1) : (index, index) -> index
// OUTPUT:       "memref.store"(%arg5, %5, %15) <{nontemporal = false}> : (f64, memref<2xf64>, index) -> ()
// OUTPUT:       %16 = "arith.addf"(%arg5, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       "scf.yield"(%16) : (f64) -> ()
// OUTPUT:     }) : (index, index, index, f64) -> f64
// OUTPUT:     %7 = "scf.for"(%1, %2, %1, %3) ({
// OUTPUT:     ^bb0(%arg2: index, %arg3: f64):
// OUTPUT:       %8 = "arith.subi"(%arg2, %1) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
// OUTPUT:       %9 = "arith.divui"(%8, %1) : (index, index) -> index
// OUTPUT:       %10 = "arith.subi"(%0, %9) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
// OUTPUT:       %11 = "memref.load"(%5, %10) <{nontemporal = false}> : (memref<2xf64>, index) -> f64
// OUTPUT:       %12 = "arith.mulf"(%arg3, %4) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       %13 = "arith.addf"(%12, %11) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       "scf.yield"(%13) : (f64) -> ()
// OUTPUT:     }) : (index, index, index, f64) -> f64
// OUTPUT:     "memref.dealloc"(%5) : (memref<2xf64>) -> ()
// OUTPUT:     "func.return"(%6, %7) : (f64, f64) -> ()
// OUTPUT:   }) : () -> ()
// OUTPUT: }) : () -> ()
