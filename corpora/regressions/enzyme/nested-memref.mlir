// RUN: enzymemlir-opt %s --pass-pipeline='builtin.module(remove-unnecessary-enzyme-ops)'
// EXPECT: correct with enzymemlir-opt 84f56fc1
//
// nested loops: 2-D memref and subviews

"builtin.module"() ({
  "func.func"() <{function_type = (f64, f64) -> (f64, f64), sym_name = "f"}> ({
  ^bb0(%arg0: f64, %arg1: f64):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "arith.constant"() <{value = 1 : index}> : () -> index
    %2 = "arith.constant"() <{value = 2 : index}> : () -> index
    %3 = "arith.constant"() <{value = 3 : index}> : () -> index
    %4 = "arith.constant"() <{value = 0.000000e+00 : f64}> : () -> f64
    %5 = "arith.constant"() <{value = 3.000000e+00 : f64}> : () -> f64
    %6 = "enzyme.init"() : () -> !enzyme.Cache<f64>
    %7 = "scf.for"(%0, %2, %1, %arg0) ({
    ^bb0(%arg6: index, %arg7: f64):
      %13 = "scf.for"(%0, %3, %1, %arg7) ({
      ^bb0(%arg8: index, %arg9: f64):
        "enzyme.push"(%6, %arg9) : (!enzyme.Cache<f64>, f64) -> ()
        %14 = "arith.addf"(%arg9, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
        "scf.yield"(%14) : (f64) -> ()
      }) : (index, index, index, f64) -> f64
      "scf.yield"(%13) : (f64) -> ()
    }) : (index, index, index, f64) -> f64
    %8 = "scf.for"(%0, %2, %1, %4) ({
    ^bb0(%arg2: index, %arg3: f64):
      %9 = "scf.for"(%0, %3, %1, %arg3) ({
      ^bb0(%arg4: index, %arg5: f64):
        %10 = "enzyme.pop"(%6) : (!enzyme.Cache<f64>) -> f64
        %11 = "arith.mulf"(%arg5, %5) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
        %12 = "arith.addf"(%11, %10) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
        "scf.yield"(%12) : (f64) -> ()
      }) : (index, index, index, f64) -> f64
      "scf.yield"(%9) : (f64) -> ()
    }) : (index, index, index, f64) -> f64
    "func.return"(%7, %8) : (f64, f64) -> ()
  }) : () -> ()
}) : () -> ()

// OUTPUT: "builtin.module"() ({
// OUTPUT:   "func.func"() <{function_type = (f64, f64) -> (f64, f64), sym_name = "f"}> ({
// OUTPUT:   ^bb0(%arg0: f64, %arg1: f64):
// OUTPUT:     %0 = "arith.constant"() <{value = 0 : index}> : () -> index
// OUTPUT:     %1 = "arith.constant"() <{value = 1 : index}> : () -> index
// OUTPUT:     %2 = "arith.constant"() <{value = 2 : index}> : () -> index
// OUTPUT:     %3 = "arith.constant"() <{value = 3 : index}> : () -> index
// OUTPUT:     %4 = "arith.constant"() <{value = 0.000000e+00 : f64}> : () -> f64
// OUTPUT:     %5 = "arith.constant"() <{value = 3.000000e+00 : f64}> : () -> f64
// OUTPUT:     %6 = "memref.alloc"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<2x3xf64>
// OUTPUT:     %7 = "scf.for"(%0, %2, %1, %arg0) ({
// OUTPUT:     ^bb0(%arg6: index, %arg7: f64):
// OUTPUT:       %16 = "memref.subview"(%6, %arg6) <{operandSegmentSizes = array<i32: 1, 1, 0, 0>, static_offsets = array<i64: -9223372036854775808, 0>, static_sizes = array<i64: 1, 3>, static_strides = array<i64: 1, 1>}> : (memref<2x3xf64>, index) -> memref<3xf64, strided<[1], offset: ?>>
// OUTPUT:       %17 = "scf.for"(%0, %3, %1, %arg7) ({
// OUTPUT:       ^bb0(%arg8: index, %arg9: f64):
// OUTPUT:         "memref.store"(%arg9, %16, %arg8) <{nontemporal = false}> : (f64, memref<3xf64, strided<[1], offset: ?>>, index) -> ()
// OUTPUT:         %18 = "arith.addf"(%arg9, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:         "scf.yield"(%18) : (f64) -> ()
// OUTPUT:       }) : (index, index, index, f64) -> f64
// OUTPUT:       "scf.yield"(%17) : (f64) -> ()
// OUTPUT:     }) : (index, index, index, f64) -> f64
// OUTPUT:     %8 = "scf.for"(%0, %2, %1, %4) ({
// OUTPUT:     ^bb0(%arg2: index, %arg3: f64):
// OUTPUT:       %9 = "arith.subi"(%1, %arg2) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
// OUTPUT:       %10 = "memref.subview"(%6, %9) <{operandSegmentSizes = array<i32: 1, 1, 0, 0>, static_offsets = array<i64: -9223372036854775808, 0>, static_sizes = array<i64: 1, 3>, static_strides = array<i64: 1, 1>}> : (memref<2x3xf64>, index) -> memref<3xf64, strided<[1], offset: ?>>
// OUTPUT:       %11 = "scf.for"(%0, %3, %1, %arg3) ({
// OUTPUT:       ^bb0(%arg4: index, %arg5: f64):
// OUTPUT:         %12 = "arith.subi"(%2, %arg4) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
// OUTPUT:         %13 = "memref.load"(%10, %12) <{nontemporal = false}> : (memref<3xf64, strided<[1], offset: ?>>, index) -> f64
// OUTPUT:         %14 = "arith.mulf"(%arg5, %5) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:         %15 = "arith.addf"(%14, %13) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:         "scf.yield"(%15) : (f64) -> ()
// OUTPUT:       }) : (index, index, index, f64) -> f64
// OUTPUT:       "scf.yield"(%11) : (f64) -> ()
// OUTPUT:     }) : (index, index, index, f64) -> f64
// OUTPUT:     "memref.dealloc"(%6) : (memref<2x3xf64>) -> ()
// OUTPUT:     "func.return"(%7, %8) : (f64, f64) -> ()
// OUTPUT:   }) : () -> ()
// OUTPUT: }) : () -> ()
