// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
// ENTRY: f
// ARGUMENT: 0 : index
// ARGUMENT: 11 : index
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A product with a symbol, divided twice by it with ceildiv, is simplified to
// 1.

#map = affine_map<(d0, d1)[s0, s1] -> (((d1 * s1) ceildiv s1) ceildiv s1)>
module {
  func.func @f(%arg0: index, %arg1: index) -> index {
    %0 = affine.apply #map(%arg0, %arg0)[%arg0, %arg1]
    return %0 : index
  }
}
