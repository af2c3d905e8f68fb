// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-linalg-to-std)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// Every linalg.generic without library_call calls one placeholder function,
// whatever its operands.

#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
module {
  func.func @f(%arg0: memref<1xi32>, %arg1: i32, %arg2: memref<i32>) {
    linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%arg0 : memref<1xi32>) {
    ^bb0(%out: i32):
      linalg.yield %out : i32
    }
    linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel"]} ins(%arg2 : memref<i32>) outs(%arg0 : memref<1xi32>) {
    ^bb0(%in: i32, %out: i32):
      linalg.yield %arg1 : i32
    }
    return
  }
}
