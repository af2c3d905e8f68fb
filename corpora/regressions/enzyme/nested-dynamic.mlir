// RUN: enzymemlir-opt %s --pass-pipeline='builtin.module(remove-unnecessary-enzyme-ops)'
// EXPECT: disputed with enzymemlir-opt 84f56fc1
//
// nested loops, both trip counts known at run time only. Right for trip counts
// of zero or more; a negative one allocates a negative size, as in case 23.

"builtin.module"() ({
  "func.func"() <{function_type = (f64, f64, index) -> (f64, f64), sym_name = "f"}> ({
  ^bb0(%arg0: f64, %arg1: f64, %arg2: index):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "arith.constant"() <{value = 1 : index}> : () -> index
    %2 = "arith.constant"() <{value = 0.000000e+00 : f64}> : () -> f64
    %3 = "arith.constant"() <{value = 3.000000e+00 : f64}> : () -> f64
    %4 = "enzyme.init"() : () -> !enzyme.Cache<f64>
    %5 = "scf.for"(%0, %arg2, %1, %arg0) ({
    ^bb0(%arg7: index, %arg8: f64):
      %11 = "scf.for"(%0, %arg2, %1, %arg8) ({
      ^bb0(%arg9: index, %arg10: f64):
        "enzyme.push"(%4, %arg10) : (!enzyme.Cache<f64>, f64) -> ()
        %12 = "arith.addf"(%arg10, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
        "scf.yield"(%12) : (f64) -> ()
      }) : (index, index, index, f64) -> f64
      "scf.yield"(%11) : (f64) -> ()
    }) : (index, index, index, f64) -> f64
    %6 = "scf.for"(%0, %arg2, %1, %2) ({
    ^bb0(%arg3: index, %arg4: f64):
      %7 = "scf.for"(%0, %arg2, %1, %arg4) ({
      ^bb0(%arg5: index, %arg6: f64):
        %8 = "enzyme.pop"(%4) : (!enzyme.Cache<f64>) -> f64
        %9 = "arith.mulf"(%arg6, %3) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
        %10 = "arith.addf"(%9, %8) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
        "scf.yield"(%10) : (f64) -> ()
      }) : (index, index, index, f64) -> f64
      "scf.yield"(%7) : (f64) -> ()
    }) : (index, index, index, f64) -> f64
    "func.return"(%5, %6) : (f64, f64) -> ()
  }) : () -> ()
}) : () -> ()

// OUTPUT: "builtin.module"() ({
// OUTPUT:   "func.func"() <{function_type = (f64, f64, index) -> (f64, f64), sym_name = "f"}> ({
// OUTPUT:   ^bb0(%arg0: f64, %arg1: f64, %arg2: index):
// OUTPUT:     %0 = "arith.constant"() <{value = 0 : index}> : () -> index
// OUTPUT:     %1 = "arith.constant"() <{value = 1 : index}> : () -> index
// OUTPUT:     %2 = "arith.constant"() <{value = 0.000000e+00 : f64}> : () -> f64
// OUTPUT:     %3 = "arith.constant"() <{value = 3.000000e+00 : f64}> : () -> f64
// OUTPUT:     %4 = "memref.alloc"(%arg2, %arg2) <{operandSegmentSizes = array<i32: 2, 0>}> : (index, index) -> memref<?x?xf64>
// OUTPUT:     %5 = "scf.for"(%0, %arg2, %1, %arg0) ({
// OUTPUT:     ^bb0(%arg7: index, %arg8: f64):
// OUTPUT:       %16 = "memref.subview"(%4, %arg7, %arg2) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>, static_offsets = array<i64: -9223372036854775808, 0>, static_sizes = array<i64: 1, -9223372036854775808>, static_strides = array<i64: 1, 1>}> : (memref<?x?xf64>, index, index) -> memref<?xf64, strided<[1], offset: ?>>
// OUTPUT:       %17 = "scf.for"(%0, %arg2, %1, %arg8) ({
// OUTPUT:       ^bb0(%arg9: index, %arg10: f64):
// OUTPUT:         "memref.store"(%arg10, %16, %arg9) <{nontemporal = false}> : (f64, memref<?xf64, strided<[1], offset: ?>>, index) -> ()
// OUTPUT:         %18 = "arith.addf"(%arg10, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:         "scf.yield"(%18) : (f64) -> ()
// OUTPUT:       }) : (index, index, index, f64) -> f64
// OUTPUT:       "scf.yield"(%17) : (f64) -> ()
// OUTPUT:     }) : (index, index, index, f64) -> f64
// OUTPUT:     %6 = "scf.for"(%0, %arg2, %1, %2) ({
// OUTPUT:     ^bb0(%arg3: index, %arg4: f64):
// OUTPUT:       %7 = "arith.subi"(%arg2, %1) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
// OUTPUT:       %8 = "arith.subi"(%7, %arg3) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
// OUTPUT:       %9 = "memref.subview"(%4, %8, %arg2) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>, static_offsets = array<i64: -9223372036854775808, 0>, static_sizes = array<i64: 1, -9223372036854775808>, static_strides = array<i64: 1, 1>}> : (memref<?x?xf64>, index, index) -> memref<?xf64, strided<[1], offset: ?>>
// OUTPUT:       %10 = "scf.for"(%0, %arg2, %1, %arg4) ({
// OUTPUT:       ^bb0(%arg5: index, %arg6: f64):
// OUTPUT:         %11 = "arith.subi"(%arg2, %1) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
// OUTPUT:         %12 = "arith.subi"(%11, %arg5) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
// OUTPUT:         %13 = "memref.load"(%9, %12) <{nontemporal = false}> : (memref<?xf64, strided<[1], offset: ?>>, index) -> f64
// OUTPUT:         %14 = "arith.mulf"(%arg6, %3) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:         %15 = "arith.addf"(%14, %13) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:         "scf.yield"(%15) : (f64) -> ()
// OUTPUT:       }) : (index, index, index, f64) -> f64
// OUTPUT:       "scf.yield"(%10) : (f64) -> ()
// OUTPUT:     }) : (index, index, index, f64) -> f64
// OUTPUT:     "memref.dealloc"(%4) : (memref<?x?xf64>) -> ()
// OUTPUT:     "func.return"(%5, %6) : (f64, f64) -> ()
// OUTPUT:   }) : () -> ()
// OUTPUT: }) : () -> ()
