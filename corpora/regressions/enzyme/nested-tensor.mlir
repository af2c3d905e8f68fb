// RUN: enzymemlir-opt %s --pass-pipeline='builtin.module(remove-unnecessary-enzyme-ops)'
// EXPECT: correct with enzymemlir-opt 84f56fc1
//
// nested loops: 2-D tensor and slices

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
      }) {enzyme.cache_use_tensor} : (index, index, index, f64) -> f64
      "scf.yield"(%13) : (f64) -> ()
    }) {enzyme.cache_use_tensor} : (index, index, index, f64) -> f64
    %8 = "scf.for"(%0, %2, %1, %4) ({
    ^bb0(%arg2: index, %arg3: f64):
      %9 = "scf.for"(%0, %3, %1, %arg3) ({
      ^bb0(%arg4: index, %arg5: f64):
        %10 = "enzyme.pop"(%6) : (!enzyme.Cache<f64>) -> f64
        %11 = "arith.mulf"(%arg5, %5) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
        %12 = "arith.addf"(%11, %10) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
        "scf.yield"(%12) : (f64) -> ()
      }) {enzyme.cache_use_tensor} : (index, index, index, f64) -> f64
      "scf.yield"(%9) : (f64) -> ()
    }) {enzyme.cache_use_tensor} : (index, index, index, f64) -> f64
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
// OUTPUT:     %6 = "tensor.empty"() : () -> tensor<3xf64>
// OUTPUT:     %7 = "tensor.empty"() : () -> tensor<2x3xf64>
// OUTPUT:     %8:2 = "scf.for"(%0, %2, %1, %arg0, %7) ({
// OUTPUT:     ^bb0(%arg6: index, %arg7: f64, %arg8: tensor<2x3xf64>):
// OUTPUT:       %17:2 = "scf.for"(%0, %3, %1, %arg7, %6) ({
// OUTPUT:       ^bb0(%arg9: index, %arg10: f64, %arg11: tensor<3xf64>):
// OUTPUT:         %19 = "tensor.insert"(%arg10, %arg11, %arg9) : (f64, tensor<3xf64>, index) -> tensor<3xf64>
// OUTPUT:         %20 = "arith.addf"(%arg10, %arg1) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:         "scf.yield"(%20, %19) : (f64, tensor<3xf64>) -> ()
// OUTPUT:       }) : (index, index, index, f64, tensor<3xf64>) -> (f64, tensor<3xf64>)
// OUTPUT:       %18 = "tensor.insert_slice"(%17#1, %arg8, %arg6) <{operandSegmentSizes = array<i32: 1, 1, 1, 0, 0>, static_offsets = array<i64: -9223372036854775808, 0>, static_sizes = array<i64: 1, 3>, static_strides = array<i64: 1, 1>}> : (tensor<3xf64>, tensor<2x3xf64>, index) -> tensor<2x3xf64>
// OUTPUT:       "scf.yield"(%17#0, %18) : (f64, tensor<2x3xf64>) -> ()
// OUTPUT:     }) : (index, index, index, f64, tensor<2x3xf64>) -> (f64, tensor<2x3xf64>)
// OUTPUT:     %9 = "scf.for"(%0, %2, %1, %4) ({
// OUTPUT:     ^bb0(%arg2: index, %arg3: f64):
// OUTPUT:       %10 = "arith.subi"(%1, %arg2) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
// OUTPUT:       %11 = "tensor.extract_slice"(%8#1, %10) <{operandSegmentSizes = array<i32: 1, 1, 0, 0>, static_offsets = array<i64: -9223372036854775808, 0>, static_sizes = array<i64: 1, 3>, static_strides = array<i64: 1, 1>}> : (tensor<2x3xf64>, index) -> tensor<3xf64>
// OUTPUT:       %12 = "scf.for"(%0, %3, %1, %arg3) ({
// OUTPUT:       ^bb0(%arg4: index, %arg5: f64):
// OUTPUT:         %13 = "arith.subi"(%2, %arg4) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
// OUTPUT:         %14 = "tensor.extract"(%11, %13) : (tensor<3xf64>, index) -> f64
// OUTPUT:         %15 = "arith.mulf"(%arg5, %5) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:         %16 = "arith.addf"(%15, %14) <{fastmath = #arith.fastmath<none>}> : (f64, f64) -> f64
// OUTPUT:         "scf.yield"(%16) : (f64) -> ()
// OUTPUT:       }) {enzyme.cache_use_tensor} : (index, index, index, f64) -> f64
// OUTPUT:       "scf.yield"(%12) : (f64) -> ()
// OUTPUT:     }) {enzyme.cache_use_tensor} : (index, index, index, f64) -> f64
// OUTPUT:     "func.return"(%8#0, %9) : (f64, f64) -> ()
// OUTPUT:   }) : () -> ()
// OUTPUT: }) : () -> ()
