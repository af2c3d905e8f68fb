// No edit makes the schedule the caller's fault.

// DEFINE: %{keeping} = mlir-assay reduce %s -o - --test %S/../Inputs/holds --test-arg
// RUN: %{keeping} 'linalg.matvec' --only simplify-schedule | FileCheck %s --check-prefix=DIMS
// RUN: %{keeping} 'linalg.matvec' --only shrink-numbers | FileCheck %s --check-prefix=SIZE
// RUN: %{keeping} 'addi.*{size}' --only bypass-ops | FileCheck %s --check-prefix=RUN-TIME

// RUN-TIME: %[[REST:.*]] = arith.remui %arg{{.}}, %c3
// RUN-TIME: arith.addi %[[REST]], %c1 {size}

// DIMS: reduction_dims = [1]

// SIZE: dimension = 0 : i64, target_size = 1 : i64
// SIZE: reduction_dims = [1]
module attributes {transform.with_named_sequence} {
  func.func @f(%a: tensor<2x4xi32>, %b: tensor<4xi32>, %c: tensor<2xi32>, %n: index) -> tensor<2xi32> {
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %rest = arith.remui %n, %c3 : index
    %size = arith.addi %rest, %c1 {size} : index
    %r = linalg.matvec ins(%a, %b : tensor<2x4xi32>, tensor<4xi32>) outs(%c : tensor<2xi32>) -> tensor<2xi32>
    return %r : tensor<2xi32>
  }
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matvec"]} in %module : (!transform.any_op) -> !transform.any_op
    %size = transform.structured.match attributes {size} in %module : (!transform.any_op) -> !transform.any_op
    %sizes:2 = transform.structured.continuous_tile_sizes %op {dimension = 1, target_size = 3} : (!transform.any_op) -> !transform.any_op
    %tiled:4 = transform.structured.tile_reduction_using_forall %op reduction_dims = [1] by num_threads = [0, 2]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
