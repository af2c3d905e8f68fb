// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// ENTRY: f
// ARGUMENT: dense<[[[3]]]> : vector<1x1x1xi32>
// ARGUMENT: dense<[[2]]> : vector<1x1xi32>
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A contraction that absorbs a transpose is rebuilt without its combining kind.

#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d2, d3)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d0, d2, d1)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: vector<1x1x1xi32>, %arg1: vector<1x1xi32>) -> vector<1x1x1xi32> {
    %0 = vector.transpose %arg0, [2, 0, 1] : vector<1x1x1xi32> to vector<1x1x1xi32>
    %1 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "parallel", "reduction"], kind = #vector.kind<maxui>} %0, %arg1, %arg0 : vector<1x1x1xi32>, vector<1x1xi32> into vector<1x1x1xi32>
    return %1 : vector<1x1x1xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.reduction_to_contract
    } : !transform.any_op
    transform.yield 
  }
}
