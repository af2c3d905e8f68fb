// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-scf-to-emitc)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// An index that scf.while forwards is assigned unconverted to a size_t
// variable.

module {
  func.func @f(%arg0: i32, %arg1: i32, %arg2: index, %arg3: i1, %arg4: i1, %arg5: index) {
    %c0 = arith.constant 0 : index
    %c0_i32 = arith.constant 0 : i32
    %0 = scf.while (%arg6 = %c0, %arg7 = %c0_i32, %arg8 = %arg0) : (index, i32, i32) -> index {
      scf.condition(%arg4) %arg6 : index
    } do {
    ^bb0(%arg6: index):
      scf.yield %arg5, %arg0, %arg0 : index, i32, i32
    }
    return
  }
}
