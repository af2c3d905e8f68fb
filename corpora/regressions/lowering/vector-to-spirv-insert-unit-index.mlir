// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-spirv)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// An insert into vector<1xindex>, which becomes a scalar, still gives a
// CompositeInsert.

module {
  func.func @f(%arg0: vector<1xindex>) {
    %c0 = arith.constant 0 : index
    %0 = vector.insert %c0, %arg0 [0] : index into vector<1xindex>
    return
  }
}
