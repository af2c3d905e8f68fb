// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-simplify-structures))'
// ENTRY: f
// ARGUMENT: 1 : index
// ARGUMENT: 11 : index
// EXPECT: miscompile with mlir-opt 22.1.8
//
// The ceildiv and the floordiv of one value by one symbol are taken for the
// same term.

#map = affine_map<(d0, d1)[s0, s1] -> ((d0 ceildiv s1 + d0 floordiv s1) * 2)>
module {
  func.func @f(%arg0: index, %arg1: index) -> index {
    %0 = affine.max #map(%arg0, %arg0)[%arg0, %arg1]
    return %0 : index
  }
}
