// Promises about one value are preconditions in a source, and obligations in a
// target.
//
// Lines that end in "source" or "target" belong to that program alone.
//
// RUN: grep -v '// target$' %s > %t.source.mlir
// RUN: grep -v '// source$' %s > %t.target.mlir
// RUN: %exits 1 mlir-assay compare %t.source.mlir %t.target.mlir | FileCheck %s

// CHECK-LABEL: @rangeUsed:
// CHECK-SAME: proved
llvm.func @rangeUsed(%x: i8 {llvm.range = #llvm.constant_range<i8, -3, 4>}) -> i1 {
  %four = llvm.mlir.constant(4 : i8) : i8
  %r = llvm.icmp "slt" %x, %four : i8 // source
  %r = llvm.mlir.constant(true) : i1 // target
  llvm.return %r : i1
}

// CHECK-LABEL: @rangeOfResultTooSmall:
// CHECK-SAME: miscompile
llvm.func @rangeOfResultTooSmall(%x: i8) -> i8 { // source
llvm.func @rangeOfResultTooSmall(%x: i8) -> (i8 {llvm.range = #llvm.constant_range<i8, 0, 7>}) { // target
  %seven = llvm.mlir.constant(7 : i8) : i8
  %r = llvm.and %x, %seven : i8
  llvm.return %r : i8
}

// CHECK-LABEL: @rangeOfResultHolds:
// CHECK-SAME: proved
llvm.func @rangeOfResultHolds(%x: i8) -> i8 { // source
llvm.func @rangeOfResultHolds(%x: i8) -> (i8 {llvm.range = #llvm.constant_range<i8, 0, 8>}) { // target
  %seven = llvm.mlir.constant(7 : i8) : i8
  %r = llvm.and %x, %seven : i8
  llvm.return %r : i8
}

// CHECK-LABEL: @noundefOnOverflow:
// CHECK-SAME: miscompile
// CHECK: noundef value is poison
llvm.func @noundefOnOverflow(%x: i8 {llvm.noundef}) -> i8 { // source
llvm.func @noundefOnOverflow(%x: i8 {llvm.noundef}) -> (i8 {llvm.noundef}) { // target
  %r = llvm.add %x, %x overflow<nsw> : i8
  llvm.return %r : i8
}

// CHECK-LABEL: @noundefOnFrozen:
// CHECK-SAME: {{proved|bounded|tested}}
llvm.func @noundefOnFrozen(%x: i8) -> i8 { // source
llvm.func @noundefOnFrozen(%x: i8) -> (i8 {llvm.noundef}) { // target
  %r = llvm.freeze %x : i8
  llvm.return %r : i8
}

// CHECK-LABEL: @noundefSparesFreeze:
// CHECK-SAME: proved
llvm.func @noundefSparesFreeze(%x: i8 {llvm.noundef}) -> i8 {
  %r = llvm.freeze %x : i8 // source
  %r = llvm.bitcast %x : i8 to i8 // target
  llvm.return %r : i8
}

// CHECK-LABEL: @nonnullUsed:
// CHECK-SAME: {{proved|bounded|tested}}
llvm.func @nonnullUsed(%p: !llvm.ptr {llvm.nonnull}) -> i1 {
  %null = llvm.mlir.zero : !llvm.ptr
  %r = llvm.icmp "eq" %p, %null : !llvm.ptr // source
  %r = llvm.mlir.constant(false) : i1 // target
  llvm.return %r : i1
}

// CHECK-LABEL: @nonnullAdded:
// CHECK-SAME: miscompile
llvm.func @nonnullAdded(%p: !llvm.ptr) -> i1 { // source
llvm.func @nonnullAdded(%p: !llvm.ptr {llvm.nonnull}) -> i1 { // target
  %null = llvm.mlir.zero : !llvm.ptr
  %r = llvm.icmp "eq" %p, %null : !llvm.ptr
  llvm.return %r : i1
}

// CHECK-LABEL: @alignRaised:
// CHECK-SAME: miscompile
llvm.func @alignRaised(%p: !llvm.ptr {llvm.align = 4 : i64}) -> i32 { // source
llvm.func @alignRaised(%p: !llvm.ptr {llvm.align = 8 : i64}) -> i32 { // target
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.return %r : i32
}

// CHECK-LABEL: @dereferenceableRaised:
// CHECK-SAME: miscompile
// CHECK: not dereferenceable
llvm.func @dereferenceableRaised(%p: !llvm.ptr {llvm.dereferenceable = 4 : i64}) { // source
llvm.func @dereferenceableRaised(%p: !llvm.ptr {llvm.dereferenceable = 8 : i64}) { // target
  llvm.return
}

// CHECK-LABEL: @loadedPointerTooSmall:
// CHECK-SAME: miscompile
// CHECK: not dereferenceable
llvm.func @loadedPointerTooSmall() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %cell = llvm.alloca %one x !llvm.ptr : (i32) -> !llvm.ptr
  llvm.store %a, %cell : !llvm.ptr, !llvm.ptr
  %p = llvm.load %cell dereferenceable<bytes = 4> : !llvm.ptr -> !llvm.ptr // source
  %p = llvm.load %cell dereferenceable<bytes = 5> : !llvm.ptr -> !llvm.ptr // target
  llvm.return
}

// CHECK-LABEL: @returnedHolds:
// CHECK-SAME: proved
llvm.func @returnedHolds(%x: i32) -> i32 { // source
llvm.func @returnedHolds(%x: i32 {llvm.returned}) -> i32 { // target
  llvm.return %x : i32
}

// CHECK-LABEL: @noreturnReturns:
// CHECK-SAME: miscompile
// CHECK: noreturn function returns
llvm.func @noreturnReturns() { // source
llvm.func @noreturnReturns() attributes {passthrough = ["noreturn"]} { // target
  llvm.return
}

// CHECK-LABEL: @bundleUsed:
// CHECK-SAME: {{proved|bounded|tested}}
llvm.func @bundleUsed(%p: !llvm.ptr) -> i32 {
  %true = llvm.mlir.constant(true) : i1
  %n = llvm.mlir.constant(32 : i64) : i64
  llvm.intr.assume %true ["align"(%p, %n : !llvm.ptr, i64)] : i1
  %r = llvm.load %p {alignment = 1 : i64} : !llvm.ptr -> i32 // source
  %r = llvm.load %p {alignment = 32 : i64} : !llvm.ptr -> i32 // target
  llvm.return %r : i32
}

// CHECK-LABEL: @bundleAdded:
// CHECK-SAME: miscompile
// CHECK: separate storage
llvm.func @bundleAdded(%p: !llvm.ptr {llvm.noundef}, %q: !llvm.ptr {llvm.noundef}) {
  %true = llvm.mlir.constant(true) : i1
  llvm.intr.assume %true ["separate_storage"(%p, %q : !llvm.ptr, !llvm.ptr)] : i1 // target
  llvm.return
}

// CHECK-LABEL: @alignmentAssumed:
// CHECK-SAME: miscompile
func.func @alignmentAssumed(%x: i32) -> i32 {
  %a = memref.alloca() {alignment = 16} : memref<i32>
  %b = memref.assume_alignment %a, 16 : memref<i32> // source
  %b = memref.assume_alignment %a, 64 : memref<i32> // target
  memref.store %x, %b[] : memref<i32>
  %r = memref.load %a[] : memref<i32>
  return %r : i32
}

// CHECK-LABEL: @interleavedAreDistinct:
// CHECK-SAME: {{proved|bounded|tested}}
func.func @interleavedAreDistinct(%m: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %a = memref.subview %m[0] [2] [2] : memref<4xi32> to memref<2xi32, strided<[2]>>
  %b = memref.subview %m[1] [2] [2] : memref<4xi32> to memref<2xi32, strided<[2], offset: 1>>
  %d:2 = memref.distinct_objects %a, %b : memref<2xi32, strided<[2]>>, memref<2xi32, strided<[2], offset: 1>> // target
  %r = memref.load %a[%c0] : memref<2xi32, strided<[2]>> // source
  %r = memref.load %d#0[%c0] : memref<2xi32, strided<[2]>> // target
  return %r : i32
}

// CHECK-LABEL: @overlappingAreNot:
// CHECK-SAME: miscompile
func.func @overlappingAreNot(%m: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %b = memref.subview %m[3] [1] [1] : memref<4xi32> to memref<1xi32, strided<[1], offset: 3>>
  %d:2 = memref.distinct_objects %m, %b : memref<4xi32>, memref<1xi32, strided<[1], offset: 3>> // target
  %r = memref.load %m[%c0] : memref<4xi32> // source
  %r = memref.load %d#0[%c0] : memref<4xi32> // target
  return %r : i32
}
