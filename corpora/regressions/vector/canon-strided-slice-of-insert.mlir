// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// extract_strided_slice of an insertion is folded without checking the
// dimensions that its offsets leave out.

module {
  func.func @f(%arg0: vector<3x3xi32>, %arg1: vector<3x1xi32>) -> vector<1x3xi32> {
    %0 = vector.insert_strided_slice %arg1, %arg0 {offsets = [0, 0], strides = [1, 1]} : vector<3x1xi32> into vector<3x3xi32>
    %1 = vector.extract_strided_slice %0 {offsets = [2], sizes = [1], strides = [1]} : vector<3x3xi32> to vector<1x3xi32>
    return %1 : vector<1x3xi32>
  }
}
