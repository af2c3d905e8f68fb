// RUN: mlir-opt %s --pass-pipeline='builtin.module(any(affine-simplify-min-max))'
// EXPECT: crash with mlir-opt 22.1.8
//
// The pass crashes on a sum with a symbolic ceildiv that is divided by the
// same symbol.

#map = affine_map<(d0, d1)[s0, s1] -> (s1 + s1 ceildiv s1)>
#map1 = affine_map<(d0, d1)[s0, s1] -> (d1 ceildiv s1)>
module {
  func.func @f(%arg0: index) -> index {
    %0 = affine.apply #map(%arg0, %arg0)[%arg0, %arg0]
    %1 = affine.max #map1(%arg0, %0)[%arg0, %arg0]
    return %1 : index
  }
}
