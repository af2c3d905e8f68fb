// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// ENTRY: f
// ARGUMENT: 1 : i32
// ARGUMENT: dense<[[11, 12, 13, 14]]> : tensor<1x4xi32>
// ARGUMENT: 1 : index
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A pad is folded into a read although it pads a dimension that must stay in
// bounds.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: i32, %arg1: tensor<1x4xi32>, %arg2: index) -> vector<1xi32> {
    %padded = tensor.pad %arg1 low[0, 0] high[2, 2] {
    ^bb0(%arg3: index, %arg4: index):
      tensor.yield %arg0 : i32
    } : tensor<1x4xi32> to tensor<3x6xi32>
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %padded[%arg2, %c0], %arg0 {in_bounds = [true]} : tensor<3x6xi32>, vector<1xi32>
    return %0 : vector<1xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.linalg.pad_vectorization
    } : !transform.any_op
    transform.yield 
  }
}
