// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// ASSAY: allow-reassociation
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A tensor.extract under a transposed output casts its vector of indices to
// one element.

#map = affine_map<(d0, d1) -> (d1, d0)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: tensor<1xi32>, %arg1: i32, %arg2: tensor<1x1xi32>) {
    %0 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel"]} outs(%arg2 : tensor<1x1xi32>) attrs =  {root} {
    ^bb0(%out: i32):
      %1 = linalg.index 0 : index
      %extracted = tensor.extract %arg0[%1] : tensor<1xi32>
      linalg.yield %arg1 : i32
    } -> tensor<1x1xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {root} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [6, 1] : !transform.any_op
    transform.yield 
  }
}
