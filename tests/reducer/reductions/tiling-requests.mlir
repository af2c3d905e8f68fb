// A named op's body is left alone, and no edit makes the schedule the caller's
// fault.

// DEFINE: %{keeping} = mlir-assay reduce %s -o - --test %S/../Inputs/holds --test-arg
// RUN: %{keeping} 'linalg.matvec' --only cut-ops | FileCheck %s --check-prefix=BODY
// RUN: %{keeping} 'linalg.matvec' --only simplify-schedule | FileCheck %s --check-prefix=DIMS
// RUN: %{keeping} 'linalg.matvec' --only shrink-numbers | FileCheck %s --check-prefix=SIZE

// BODY: func.func @f(%arg0: tensor<2x4xi32>, %arg1: tensor<4xi32>, %arg2: tensor<2xi32>
// BODY-NOT: : i32
// BODY: linalg.matvec

// DIMS: reduction_dims = [1]

// SIZE: dimension = 0 : i64, target_size = 1 : i64
// SIZE: reduction_dims = [1]
module attributes {transform.with_named_sequence} {
  func.func @f(%a: tensor<2x4xi32>, %b: tensor<4xi32>, %c: tensor<2xi32>) -> tensor<2xi32> {
    %r = linalg.matvec ins(%a, %b : tensor<2x4xi32>, tensor<4xi32>) outs(%c : tensor<2xi32>) -> tensor<2xi32>
    return %r : tensor<2xi32>
  }
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matvec"]} in %module : (!transform.any_op) -> !transform.any_op
    %sizes:2 = transform.structured.continuous_tile_sizes %op {dimension = 1, target_size = 3} : (!transform.any_op) -> !transform.any_op
    %tiled:4 = transform.structured.tile_reduction_using_forall %op reduction_dims = [1] by num_threads = [0, 2]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
