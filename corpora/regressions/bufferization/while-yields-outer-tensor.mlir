// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries=true allow-return-allocs-from-loops=true})'
// ENTRY: f
// ARGUMENT: dense<[11]> : tensor<1xi32>
// EXPECT: miscompile with mlir-opt 22.1.8
//
// The second region of an scf.while yields an outer tensor without a copy, and
// the next iteration overwrites it.

#map = affine_map<(d0) -> (d0)>
module {
  func.func @f(%arg0: tensor<1xi32>) -> tensor<1xi32> {
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    %0:3 = scf.while (%arg1 = %c0, %arg2 = %arg0) : (index, tensor<1xi32>) -> (index, tensor<1xi32>, tensor<1xi32>) {
      %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg0 : tensor<1xi32>) outs(%arg2 : tensor<1xi32>) {
      ^bb0(%in: i32, %out: i32):
        %c2_i32 = arith.constant 2 : i32
        %3 = arith.muli %in, %c2_i32 : i32
        linalg.yield %3 : i32
      } -> tensor<1xi32>
      %cst = arith.constant dense<0> : tensor<1xi32>
      %2 = arith.cmpi ne, %arg1, %c2 : index
      scf.condition(%2) %arg1, %1, %cst : index, tensor<1xi32>, tensor<1xi32>
    } do {
    ^bb0(%arg1: index, %arg2: tensor<1xi32>, %arg3: tensor<1xi32>):
      %1 = arith.addi %arg1, %c1 : index
      scf.yield %1, %arg0 : index, tensor<1xi32>
    }
    return %0#1 : tensor<1xi32>
  }
}
