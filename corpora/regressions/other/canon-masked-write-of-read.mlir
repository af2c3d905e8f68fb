// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A full read followed by a full write folds to the read's source without
// looking at the write's mask.
// See llvm/llvm-project#192966

func.func @f(%src: tensor<4xi32>, %dst: tensor<4xi32>, %n: index) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0 : i32
  %mask = vector.create_mask %n : vector<4xi1>
  %v = vector.transfer_read %src[%c0], %pad {in_bounds = [true]} : tensor<4xi32>, vector<4xi32>
  %r = vector.transfer_write %v, %dst[%c0], %mask {in_bounds = [true]} : vector<4xi32>, tensor<4xi32>
  return %r : tensor<4xi32>
}
