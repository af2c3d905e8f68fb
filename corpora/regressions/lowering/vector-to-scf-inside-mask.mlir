// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-scf)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A transfer is expanded inside its vector.mask, which may hold only one
// maskable op.

module {
  func.func @f(%arg0: memref<1x1xi32>, %arg1: vector<1x1xi1>, %arg2: vector<1x1xi32>) {
    %c0 = arith.constant 0 : index
    vector.mask %arg1 { vector.transfer_write %arg2, %arg0[%c0, %c0] {in_bounds = [true, true]} : vector<1x1xi32>, memref<1x1xi32> } : vector<1x1xi1>
    return
  }
}
