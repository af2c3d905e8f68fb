// A target may overwrite what another iteration reads, if no order shows it.

// RUN: split-file %s %t
// RUN: mlir-assay check %t/empty.mlir -p one-shot-bufferize | FileCheck %s --check-prefix=EMPTY
// EMPTY: total: 1 tested{{$}}

// The usual order gives the right result, and the reverse does not.
// RUN: %exits 1 mlir-assay compare %t/copied.mlir %t/in-place.mlir | FileCheck %s
// CHECK: miscompile

//--- empty.mlir
func.func @f(%x: i32) -> tensor<3xi32> {
  %empty = tensor.empty() : tensor<3xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%empty : tensor<3xi32>) outs(%empty : tensor<3xi32>) {
  ^bb0(%in: i32, %out: i32):
    %unused = arith.muli %in, %x : i32
    linalg.yield %x : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}

//--- copied.mlir
func.func @f(%m: memref<3xi32>) {
  %copy = memref.alloca() : memref<3xi32>
  memref.copy %m, %copy : memref<3xi32> to memref<3xi32>
  linalg.generic {indexing_maps = [affine_map<(i) -> (2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%copy : memref<3xi32>) outs(%m : memref<3xi32>) {
  ^bb0(%in: i32, %out: i32):
    %twice = arith.addi %in, %in : i32
    linalg.yield %twice : i32
  }
  return
}

//--- in-place.mlir
func.func @f(%m: memref<3xi32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%m : memref<3xi32>) outs(%m : memref<3xi32>) {
  ^bb0(%in: i32, %out: i32):
    %twice = arith.addi %in, %in : i32
    linalg.yield %twice : i32
  }
  return
}
