// RUN: mlir-assay run %s --entry main | FileCheck %s
// RUN: mlir-opt %s -async-func-to-async-runtime -async-to-async-runtime -async-runtime-ref-counting -o %t.mlir
// RUN: mlir-assay run %t.mlir --entry main | FileCheck %s
// RUN: %root/tests/native %runner_libs,%llvm_libs/libmlir_async_runtime.so %t.mlir -convert-async-to-llvm | FileCheck %s
// RUN: %exits 3 mlir-assay run %s --entry race --arg 0 2>&1 | FileCheck %s --check-prefix RACE

// CHECK: 42
// CHECK: 21
func.func @main() {
  %m = memref.alloc() : memref<i32>
  %stored = async.execute {
    %x = arith.constant 21 : i32
    memref.store %x, %m[] : memref<i32>
    async.yield
  }
  %token, %future = async.execute [%stored] -> !async.value<i32> {
    %x = memref.load %m[] : memref<i32>
    %y = arith.addi %x, %x : i32
    async.yield %y : i32
  }
  %twice = async.await %future : !async.value<i32>
  vector.print %twice : i32
  %once = memref.load %m[] : memref<i32>
  vector.print %once : i32
  return
}

// RACE: undefined: data race between two tasks
func.func @race(%m: memref<i32>) -> i32 {
  %stored = async.execute {
    %x = arith.constant 21 : i32
    memref.store %x, %m[] : memref<i32>
    async.yield
  }
  %early = memref.load %m[] : memref<i32>
  async.await %stored : !async.token
  return %early : i32
}
