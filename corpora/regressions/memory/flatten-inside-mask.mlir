// RUN: mlir-opt %s --pass-pipeline='builtin.module(flatten-memref)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// The flat view and its index are built inside the vector.mask of a transfer.

module {
  func.func @f(%arg0: memref<1x1x1x1xi32>, %arg1: index, %arg2: vector<1xi32>, %arg3: vector<1xi1>) {
    %c0 = arith.constant 0 : index
    vector.mask %arg3 { vector.transfer_write %arg2, %arg0[%c0, %arg1, %c0, %arg1] {in_bounds = [true]} : vector<1xi32>, memref<1x1x1x1xi32> } : vector<1xi1>
    return
  }
}
