// Deallocation makes a function return a copy of a buffer that it does not own.
// A program that could tell is outside the pass's contract.

// RUN: split-file %s %t
// DEFINE: %{check} = mlir-assay check -p ownership-based-buffer-deallocation
// RUN: %exits 3 %{check} %t/result.mlir | FileCheck %s
// RUN: %exits 3 %{check} %t/argument.mlir | FileCheck %s
// RUN: %exits 3 %{check} %t/global.mlir | FileCheck %s
// RUN: %exits 3 mlir-assay check -p buffer-deallocation-pipeline %t/result.mlir | FileCheck %s
// CHECK: @f: inconclusive{{.*}}trusts its user

// A write before the call keeps the contract, so a fault is still reported.
// RUN: env FAULT_IN=dealloc FAULT=s/arith.addi/arith.muli/ %exits 1 mlir-assay check --opt %faulty_opt \
// RUN:   -p buffer-deallocation-pipeline %t/before.mlir | FileCheck %s --check-prefix=BEFORE
// BEFORE: @f: miscompile

//--- result.mlir
func.func private @same(%m: memref<i8>) -> memref<i8> {
  return %m : memref<i8>
}
func.func @f(%m: memref<i8>, %x: i8) {
  %r = call @same(%m) : (memref<i8>) -> memref<i8>
  memref.store %x, %r[] : memref<i8>
  return
}

//--- argument.mlir
func.func private @same(%m: memref<i8>) -> memref<i8> {
  return %m : memref<i8>
}
func.func @f(%m: memref<i8>, %x: i8) -> i8 {
  %r = call @same(%m) : (memref<i8>) -> memref<i8>
  memref.store %x, %m[] : memref<i8>
  %y = memref.load %r[] : memref<i8>
  return %y : i8
}

//--- global.mlir
memref.global "private" @cell : memref<i8> = dense<0>
func.func private @get() -> memref<i8> {
  %m = memref.get_global @cell : memref<i8>
  return %m : memref<i8>
}
func.func @f(%x: i8) -> i8 {
  %r = call @get() : () -> memref<i8>
  %m = memref.get_global @cell : memref<i8>
  memref.store %x, %m[] : memref<i8>
  %y = memref.load %r[] : memref<i8>
  return %y : i8
}

//--- before.mlir
func.func private @same(%m: memref<index>) -> memref<index> {
  return %m : memref<index>
}
func.func @f(%m: memref<index>, %x: index) -> index {
  memref.store %x, %m[] : memref<index>
  %r = call @same(%m) : (memref<index>) -> memref<index>
  %y = memref.load %r[] : memref<index>
  %twice = arith.addi %y, %y : index
  return %twice : index
}
