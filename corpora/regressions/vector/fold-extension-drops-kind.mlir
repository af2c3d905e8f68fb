// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter)'
// ENTRY: f
// ARGUMENT: dense<[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]> : vector<2x2x2xi8>
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A contraction that absorbs extensions is rebuilt without its combining kind.

#map = affine_map<(d0, d1, d2) -> (d1, d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map2 = affine_map<(d0, d1, d2) -> (d0)>
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: vector<2x2x2xi8>) -> vector<2xi32> {
    %0 = arith.extsi %arg0 : vector<2x2x2xi8> to vector<2x2x2xi32>
    %cst = arith.constant dense<0> : vector<2xi32>
    %1 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction", "reduction"], kind = #vector.kind<maxsi>} %0, %0, %cst : vector<2x2x2xi32>, vector<2x2x2xi32> into vector<2xi32>
    return %1 : vector<2xi32>
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.fold_arith_extension
    } : !transform.any_op
    transform.yield 
  }
}
