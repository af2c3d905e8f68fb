// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-llvm)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// The poison operand of a deinterleave's shuffle keeps the unconverted index
// type.

module {
  func.func @f(%arg0: vector<8xindex>) -> vector<4xindex> {
    %res1, %res2 = vector.deinterleave %arg0 : vector<8xindex> -> vector<4xindex>
    return %res1 : vector<4xindex>
  }
}
