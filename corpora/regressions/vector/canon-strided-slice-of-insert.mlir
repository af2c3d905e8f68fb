// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
// ENTRY: f
// ARGUMENT: dense<[[1, 2], [3, 4], [5, 6]]> : vector<3x2xi32>
// EXPECT: miscompile with mlir-opt 22.1.8
//
// extract_strided_slice of an insertion is folded without checking the
// dimensions that its offsets leave out.

module {
  func.func @f(%arg0: vector<3x2xi32>) -> vector<2x2xi32> {
    %cst = arith.constant dense<0> : vector<2x1xi32>
    %0 = vector.insert_strided_slice %cst, %arg0 {offsets = [1, 1], strides = [1, 1]} : vector<2x1xi32> into vector<3x2xi32>
    %1 = vector.extract_strided_slice %0 {offsets = [1], sizes = [2], strides = [1]} : vector<3x2xi32> to vector<2x2xi32>
    return %1 : vector<2x2xi32>
  }
}
