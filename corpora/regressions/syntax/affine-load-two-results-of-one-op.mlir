// RUN: mlir-opt %s --pass-pipeline='builtin.module()'
// ASSAY: structure
// EXPECT: broken-invariant with mlir-opt 22.1.8
//
// The parser of affine indices stops at the result number when a second result
// of one op follows.

#map = affine_map<(d0, d1) -> (d0, d1)>
"builtin.module"() ({
  "func.func"() <{function_type = (memref<1x1xi32>) -> (), sym_name = "f"}> ({
  ^bb0(%arg0: memref<1x1xi32>):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1:2 = "affine.delinearize_index"(%0) <{static_basis = array<i64: 1, 1>}> : (index) -> (index, index)
    %2 = "affine.load"(%arg0, %1#0, %1#1) <{map = #map}> : (memref<1x1xi32>, index, index) -> i32
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()
