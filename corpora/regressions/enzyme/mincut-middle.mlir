// RUN: enzymemlir-opt %s --pass-pipeline='builtin.module(remove-unnecessary-enzyme-ops)'
// EXPECT: correct with enzymemlir-opt 84f56fc1
//
// two cached values share one intermediate of two carried values: cache that

"builtin.module"() ({
  "func.func"() <{function_type = (f64, f64) -> (f64, f64), sym_name = "f"}> ({
  ^bb0(%arg0: f64, %arg1: f64):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "arith.constant"() <{value = 1 : index}> : () -> index
    %2 = "arith.constant"() <{value = 3 : index}> : () -> index
    %3 = "arith.constant"() <{value = 0.000000e+00 : f64}> : () -> f64
    %4 = "arith.constant"() <{value = 3.000000e+00 : f64}> : () -> f64
    %5 = "enzyme.init"() : () -> !enzyme.Cache<f64>
    %6 = "enzyme.init"() : () -> !enzyme.Cache<f64>
    %7:2 = "scf.for"(%0, %2, %1, %arg0, %arg1) ({
    ^bb0(%arg4: index, %arg5: f64, %arg6: f64):
      %14 = "arith.addf"(%arg5, %arg6) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      %15 = "arith.mulf"(%14, %14) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      %16 = "arith.subf"(%14, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      "enzyme.push"(%5, %15) : (!enzyme.Cache<f64>, f64) -> ()
      "enzyme.push"(%6, %16) : (!enzyme.Cache<f64>, f64) -> ()
      "scf.yield"(%arg6, %14) : (f64, f64) -> ()
    }) : (index, index, index, f64, f64) -> (f64, f64)
    %8 = "scf.for"(%0, %2, %1, %3) ({
    ^bb0(%arg2: index, %arg3: f64):
      %9 = "enzyme.pop"(%6) : (!enzyme.Cache<f64>) -> f64
      %10 = "enzyme.pop"(%5) : (!enzyme.Cache<f64>) -> f64
      %11 = "arith.mulf"(%9, %10) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      %12 = "arith.mulf"(%arg3, %4) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      %13 = "arith.addf"(%12, %11) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
      "scf.yield"(%13) : (f64) -> ()
    }) : (index, index, index, f64) -> f64
    "func.return"(%7#1, %8) : (f64, f64) -> ()
  }) : () -> ()
}) : () -> ()

// OUTPUT: "builtin.module"() ({
// OUTPUT:   "func.func"() <{function_type = (f64, f64) -> (f64, f64), sym_name = "f"}> ({
// OUTPUT:   ^bb0(%arg0: f64, %arg1: f64):
// OUTPUT:     %0 = "arith.constant"() <{value = 2 : index}> : () -> index
// OUTPUT:     %1 = "arith.constant"() <{value = 0 : index}> : () -> index
// OUTPUT:     %2 = "arith.constant"() <{value = 1 : index}> : () -> index
// OUTPUT:     %3 = "arith.constant"() <{value = 3 : index}> : () -> index
// OUTPUT:     %4 = "arith.constant"() <{value = 0.000000e+00 : f64}> : () -> f64
// OUTPUT:     %5 = "arith.constant"() <{value = 3.000000e+00 : f64}> : () -> f64
// OUTPUT:     %6 = "memref.alloc"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<3xf64>
// OUTPUT:     %7:2 = "scf.for"(%1, %3, %2, %arg0, %arg1) ({
// OUTPUT:     ^bb0(%arg4: index, %arg5: f64, %arg6: f64):
// OUTPUT:       %16 = "arith.addf"(%arg5, %arg6) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       "memref.store"(%16, %6, %arg4) <{nontemporal = false}> : (f64, memref<3xf64>, index) -> ()
// OUTPUT:       "scf.yield"(%arg6, %16) : (f64, f64) -> ()
// OUTPUT:     }) : (index, index, index, f64, f64) -> (f64, f64)
// OUTPUT:     %8 = "scf.for"(%1, %3, %2, %4) ({
// OUTPUT:     ^bb0(%arg2: index, %arg3: f64):
// OUTPUT:       %9 = "arith.subi"(%0, %arg2) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
// OUTPUT:       %10 = "memref.load"(%6, %9) <{nontemporal = false}> : (memref<3xf64>, index) -> f64
// OUTPUT:       %11 = "arith.mulf"(%10, %10) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       %12 = "arith.subf"(%10, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       %13 = "arith.mulf"(%12, %11) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       %14 = "arith.mulf"(%arg3, %5) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       %15 = "arith.addf"(%14, %13) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:       "scf.yield"(%15) : (f64) -> ()
// OUTPUT:     }) : (index, index, index, f64) -> f64
// OUTPUT:     "memref.dealloc"(%6) : (memref<3xf64>) -> ()
// OUTPUT:     "func.return"(%7#1, %8) : (f64, f64) -> ()
// OUTPUT:   }) : () -> ()
// OUTPUT: }) : () -> ()
