// RUN: mlir-opt %s --pass-pipeline='builtin.module(math-extend-to-supported-types)'
// ENTRY: f
// ARGUMENT: 5.960464477539063e-08 : f16
// EXPECT: miscompile with mlir-opt 22.1.8
//
// isnormal is asked of the extended value, in which a subnormal number is
// normal.

module {
  func.func @f(%arg0: f16) -> i1 {
    %0 = math.isnormal %arg0 : f16
    return %0 : i1
  }
}
