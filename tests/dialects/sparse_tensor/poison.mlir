// Poison that is written to the values of a tensor stays poison.

// RUN: mlir-assay check %s -p sparsification | FileCheck %s
// CHECK: @f: {{proved|bounded|tested}}

#all = #sparse_tensor.encoding<{ map = (i) -> (i : dense) }>
func.func @f(%x: i32, %t: tensor<2xi32, #all>) -> tensor<2xi32, #all> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%t : tensor<2xi32, #all>) attrs = {sorted = false} {
  ^bb0(%old: i32):
    %shifted = arith.shli %x, %x : i32
    linalg.yield %shifted : i32
  } -> tensor<2xi32, #all>
  return %r : tensor<2xi32, #all>
}
