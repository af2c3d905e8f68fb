// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize)'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A masked write that spans the whole tensor is taken to overwrite it, so the
// old contents are not copied to the new buffer.

func.func @f(%v: vector<4xi32>, %dst: tensor<4xi32>, %n: index) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %mask = vector.create_mask %n : vector<4xi1>
  %r = vector.transfer_write %v, %dst[%c0], %mask {in_bounds = [true]} : vector<4xi32>, tensor<4xi32>
  return %r : tensor<4xi32>
}
