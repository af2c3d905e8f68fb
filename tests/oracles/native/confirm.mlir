// Native execution confirms a miscompilation, or says why it cannot.

// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay compare %t/source.mlir %t/target.mlir | FileCheck %s
// RUN: %exits 1 mlir-assay compare %t/source.mlir %t/target.mlir --entry value --arg 5 --json \
// RUN:   | FileCheck %s --check-prefix=JSON
// JSON: "native":{"detail":"result 0: 10 vs 25","status":"confirmed"}
// RUN: %exits 1 mlir-assay compare %t/source.mlir %t/target.mlir --native off \
// RUN:   | FileCheck %s --check-prefix=OFF --implicit-check-not=native:
// OFF: @value: miscompile

// CHECK-LABEL: @value: miscompile
// CHECK: native: confirmed: result 0:
// CHECK-LABEL: @gaps: miscompile
// CHECK: native: confirmed: argument 0 at [1]:
// CHECK-LABEL: @pointer: miscompile
// CHECK: native: confirmed: the memory at argument 0
// CHECK-LABEL: @global: miscompile
// CHECK: native: confirmed: @g: 1 vs 2
// CHECK-LABEL: @calls: miscompile
// CHECK: native: confirmed: call @outside operand 0:
// CHECK-LABEL: @prints: miscompile
// CHECK: native: confirmed: a printed number: 1 vs 2
// CHECK-LABEL: @poison: miscompile
// CHECK: native: not-confirmable: the target's poison does not show
// CHECK-LABEL: @overruns: miscompile
// CHECK: native: not-confirmable: the target's undefined behaviour does not show
// CHECK-LABEL: @aborts: miscompile
// CHECK: native: confirmed: {{.*}} vs it aborts
// CHECK-LABEL: @traps: miscompile
// CHECK: native: confirmed: it aborts vs
// CHECK-LABEL: @foreign: miscompile
// CHECK: native: not-confirmable: the source: MLIR has no lowering of 'felt.

//--- source.mlir
memref.global @g : memref<i32> = dense<0>
func.func private @outside(i32) -> i32
func.func @value(%x: i32) -> i32 {
  %0 = arith.addi %x, %x : i32
  return %0 : i32
}
func.func @gaps(%m: memref<2xf32, strided<[?], offset: ?>>, %x: f32) {
  affine.store %x, %m[1] : memref<2xf32, strided<[?], offset: ?>>
  return
}
llvm.func @pointer(%p: !llvm.ptr, %x: i8) {
  llvm.store %x, %p : i8, !llvm.ptr
  llvm.return
}
func.func @global() {
  %g = memref.get_global @g : memref<i32>
  %c = arith.constant 1 : i32
  memref.store %c, %g[] : memref<i32>
  return
}
func.func @calls(%x: i32) {
  %0 = call @outside(%x) : (i32) -> i32
  %1 = call @outside(%0) : (i32) -> i32
  return
}
func.func @prints() {
  %c = arith.constant 1 : i32
  vector.print %c : i32
  return
}
func.func @poison(%x: i8, %y: i8) -> i8 {
  %0 = arith.addi %x, %y : i8
  return %0 : i8
}
func.func @overruns(%m: memref<2xi8>) {
  return
}
func.func @aborts() {
  return
}
func.func @traps() {
  llvm.intr.trap
  return
}
func.func @foreign(%x: !felt.type) -> !felt.type {
  %0 = felt.add %x, %x : !felt.type, !felt.type
  return %0 : !felt.type
}

//--- target.mlir
memref.global @g : memref<i32> = dense<0>
func.func private @outside(i32) -> i32
func.func @value(%x: i32) -> i32 {
  %0 = arith.muli %x, %x : i32
  return %0 : i32
}
func.func @gaps(%m: memref<2xf32, strided<[?], offset: ?>>, %x: f32) {
  return
}
llvm.func @pointer(%p: !llvm.ptr, %x: i8) {
  llvm.return
}
func.func @global() {
  %g = memref.get_global @g : memref<i32>
  %c = arith.constant 2 : i32
  memref.store %c, %g[] : memref<i32>
  return
}
func.func @calls(%x: i32) {
  %0 = call @outside(%x) : (i32) -> i32
  %1 = call @outside(%x) : (i32) -> i32
  return
}
func.func @prints() {
  %c = arith.constant 2 : i32
  vector.print %c : i32
  return
}
func.func @poison(%x: i8, %y: i8) -> i8 {
  %0 = arith.addi %x, %y overflow<nsw> : i8
  return %0 : i8
}
func.func @overruns(%m: memref<2xi8>) {
  %c = arith.constant 2 : index
  %0 = memref.load %m[%c] : memref<2xi8>
  return
}
func.func @aborts() {
  %false = arith.constant false
  cf.assert %false, "no"
  return
}
func.func @traps() {
  return
}
func.func @foreign(%x: !felt.type) -> !felt.type {
  return %x : !felt.type
}
