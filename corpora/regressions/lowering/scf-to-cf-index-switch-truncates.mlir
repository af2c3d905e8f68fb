// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-scf-to-cf)'
// ENTRY: f
// ARGUMENT: -9223372036854775808 : index
// ARGUMENT: 11 : i32
// ARGUMENT: 21 : i32
// EXPECT: miscompile with mlir-opt 22.1.8
//
// The argument of scf.index_switch is cut to 32 bits, so a large one takes a
// case.

module {
  func.func @f(%arg0: index, %arg1: i32, %arg2: i32) -> i32 {
    %0 = scf.index_switch %arg0 -> i32 
    case 0 {
      scf.yield %arg2 : i32
    }
    default {
      scf.yield %arg1 : i32
    }
    return %0 : i32
  }
}
