// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-coalescing))'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A bound that depends on the counter of an enclosing loop is used as a symbol.

#map = affine_map<(d0) -> (d0)>
module {
  func.func @f() {
    affine.for %arg0 = 0 to 0 {
      affine.for %arg1 = 0 to #map(%arg0) {
        affine.for %arg2 = 0 to 0 {
        }
      }
    }
    return
  }
}
