// The type of a function need not be that of its body.

// RUN: mlir-assay reduce %s -o - --only drop-dead-ops \
// RUN:   --test %S/../Inputs/holds | FileCheck %s --implicit-check-not=muli

// CHECK: async.func @task(%arg0: i32) -> (!async.token, !async.value<i32>)
async.func @task(%a: i32) -> (!async.token, !async.value<i32>) {
  %dead = arith.muli %a, %a : i32
  return %a : i32
}

gpu.module @kernels {
  // CHECK: gpu.func @kernel(%arg0: i32) workgroup
  gpu.func @kernel(%a: i32)
      workgroup(%shared: memref<3xi32, #gpu.address_space<workgroup>>) kernel {
    %dead = arith.muli %a, %a : i32
    gpu.return
  }
}
