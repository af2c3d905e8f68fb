// Vector sizes must cover the tiles, so neither shrinks.

// DEFINE: %{keeping} = mlir-assay reduce %s -o - --test %S/../Inputs/holds --test-arg
// RUN: %{keeping} 'linalg.copy' --only simplify-schedule | FileCheck %s

// CHECK: tile_sizes [4]
// CHECK: vector_sizes [4]
module attributes {transform.with_named_sequence} {
  func.func @f(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
    %r = linalg.copy ins(%a : tensor<?xi32>) outs(%b : tensor<?xi32>) -> tensor<?xi32>
    return %r : tensor<?xi32>
  }
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.copy"]} in %module : (!transform.any_op) -> !transform.any_op
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %tile vector_sizes [4] : !transform.any_op
    transform.yield
  }
}
