// RUN: mlir-assay reduce %s -o - --only simplify-linalg-loops \
// RUN:   --test %S/../Inputs/holds --test-arg 'floordiv' --test-arg 'outs.*<[?3-9]x' | FileCheck %s

// CHECK: affine_map<(d0) -> (d0 floordiv 2)>
// CHECK: ins(%{{.*}} : tensor<2xi8>) outs(%{{.*}} : tensor<3xi8>)
// CHECK: tile_sizes [8]
func.func @f(%a: memref<?x?xi8>, %b: memref<?x?xi8>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i * 2, j floordiv 3)>,
                                   affine_map<(i, j) -> (i, j)>],
                  iterator_types = ["parallel", "parallel"]}
      ins(%a : memref<?x?xi8>) outs(%b : memref<?x?xi8>) {
  ^bb0(%x: i8, %y: i8):
    linalg.yield %x : i8
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %t:3 = transform.structured.tile_using_for %op tile_sizes [4, 8]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
