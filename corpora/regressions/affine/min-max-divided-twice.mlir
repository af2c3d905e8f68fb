// RUN: mlir-opt %s --pass-pipeline='builtin.module(any(affine-simplify-min-max))'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// (d * s) floordiv s, divided by s once more, becomes d.

#map = affine_map<(d0, d1)[s0, s1] -> ((d0 * s1) floordiv s1)>
#map1 = affine_map<(d0, d1)[s0, s1] -> (d1 floordiv s1)>
module {
  func.func @f(%arg0: index, %arg1: index) -> index {
    %0 = affine.apply #map(%arg0, %arg0)[%arg0, %arg1]
    %c0 = arith.constant 0 : index
    %1 = affine.min #map1(%arg0, %0)[%c0, %arg1]
    return %1 : index
  }
}
