// RUN: mlir-opt %s --pass-pipeline='builtin.module(any(affine-loop-unroll))'
// ENTRY: f
// ARGUMENT: dense<[6]> : tensor<1xi32>
// ARGUMENT: -1 : index
// ARGUMENT: dense<[-3]> : vector<1xi32>
// EXPECT: miscompile with mlir-opt 22.1.8
//
// With an upper bound below the lower, the cleanup loop starts at a multiple of
// the factor below both, and runs.

#map = affine_map<()[s0] -> (0)>
module {
  func.func @f(%arg0: memref<1xi32>, %arg1: index, %arg2: vector<1xi32>) {
    affine.for %arg3 = #map()[%arg1] to %arg1 {
      affine.vector_store %arg2, %arg0[%arg3] : memref<1xi32>, vector<1xi32>
    }
    return
  }
}
