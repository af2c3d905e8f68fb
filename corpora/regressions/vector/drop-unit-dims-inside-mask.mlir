// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A transfer is rewritten inside its vector.mask, which may hold only one op.

module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: vector<1x1x1xi32>, %arg1: memref<1x1x1xi32>) {
    %c0 = arith.constant 0 : index
    %cst = arith.constant dense<false> : vector<1x1x1xi1>
    vector.mask %cst { vector.transfer_write %arg0, %arg1[%c0, %c0, %c0] {in_bounds = [true, false, false]} : vector<1x1x1xi32>, memref<1x1x1xi32> } : vector<1x1x1xi1>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.drop_inner_most_unit_dims_from_xfer_ops
    } : !transform.any_op
    transform.yield 
  }
}
