// RUN: mlir-opt %s --pass-pipeline='builtin.module(fold-tensor-subset-ops)'
// EXPECT: miscompile with mlir-opt 19.1.7
// EXPECT: correct with mlir-opt 22.1.8
//
// insert_slice of a transfer_write is folded although the write covers only
// part of the slice.
// See llvm/llvm-project#101708

func.func @f(%small: tensor<4xi32>, %big: tensor<6xi32>, %v: vector<2xi32>) -> tensor<6xi32> {
  %c0 = arith.constant 0 : index
  %w = vector.transfer_write %v, %small[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<4xi32>
  %r = tensor.insert_slice %w into %big[1] [4] [1] : tensor<4xi32> into tensor<6xi32>
  return %r : tensor<6xi32>
}
