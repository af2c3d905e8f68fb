// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
// ENTRY: f
// ARGUMENT: dense<[[1], [2]]> : vector<2x1xi32>
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A shape_cast of a broadcast becomes one broadcast, which repeats along
// another dimension.

module {
  func.func @f(%arg0: vector<2x1xi32>) -> vector<2x2xi32> {
    %0 = vector.broadcast %arg0 : vector<2x1xi32> to vector<2x2x1xi32>
    %1 = vector.shape_cast %0 : vector<2x2x1xi32> to vector<2x2xi32>
    return %1 : vector<2x2xi32>
  }
}
