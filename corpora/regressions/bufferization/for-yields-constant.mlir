// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{allow-return-allocs-from-loops=true})'
// ENTRY: f
// ARGUMENT: 1 : i32
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A loop yields the read-only buffer of a constant, which the next iteration
// writes.

#map = affine_map<(d0) -> (d0)>
module {
  func.func @f(%arg0: i32) {
    %cst = arith.constant dense<0> : tensor<1xi32>
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    %0 = scf.for %arg1 = %c0 to %c2 step %c1 iter_args(%arg2 = %cst) -> (tensor<1xi32>) {
      %1 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%arg2 : tensor<1xi32>) {
      ^bb0(%out: i32):
        linalg.yield %arg0 : i32
      } -> tensor<1xi32>
      %cst_0 = arith.constant dense<0> : tensor<1xi32>
      scf.yield %cst_0 : tensor<1xi32>
    }
    return
  }
}
