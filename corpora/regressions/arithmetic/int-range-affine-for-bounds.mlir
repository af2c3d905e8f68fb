// RUN: mlir-opt %s --pass-pipeline='builtin.module(int-range-optimizations)'
// EXPECT: crash with mlir-opt 22.1.8
//
// The range analysis crashes on an affine.for whose bounds are not constant.

module {
  func.func @f(%arg0: index) {
    affine.for %arg1 = %arg0 to %arg0 iter_args() -> () {
      affine.yield
    }
    return
  }
}
