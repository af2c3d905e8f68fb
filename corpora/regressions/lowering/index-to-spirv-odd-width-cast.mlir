// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-index-to-spirv)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A cast of an index keeps its result type although SPIR-V lacks that type.

module {
  func.func @f(%arg0: index) {
    %0 = index.castu %arg0 : index to i7
    return
  }
}
