// An allocation is aligned as it was asked to be, and no better, but a program
// may round its address.
//
// Lines that end in "source" or "target" belong to that program alone.
//
// RUN: grep -v '// target$' %s > %t.source.mlir
// RUN: grep -v '// source$' %s > %t.target.mlir
// RUN: %exits 1 mlir-assay compare %t.source.mlir %t.target.mlir | FileCheck %s

llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @aligned_alloc(i64, i64) -> !llvm.ptr

// CHECK-LABEL: @alignedAsAsked:
// CHECK-SAME: proved
llvm.func @alignedAsAsked(%x: i32) -> i32 {
  %n = llvm.mlir.constant(64 : i64) : i64
  %p = llvm.call @aligned_alloc(%n, %n) : (i64, i64) -> !llvm.ptr
  llvm.store %x, %p {alignment = 4 : i64} : i32, !llvm.ptr // source
  llvm.store %x, %p {alignment = 64 : i64} : i32, !llvm.ptr // target
  llvm.return %x : i32
}

// CHECK-LABEL: @alignedBeyond:
// CHECK-SAME: miscompile
// CHECK: misaligned
llvm.func @alignedBeyond(%x: i32) -> i32 {
  %n = llvm.mlir.constant(64 : i64) : i64
  %p = llvm.call @aligned_alloc(%n, %n) : (i64, i64) -> !llvm.ptr
  llvm.store %x, %p {alignment = 4 : i64} : i32, !llvm.ptr // source
  llvm.store %x, %p {alignment = 128 : i64} : i32, !llvm.ptr // target
  llvm.return %x : i32
}

// CHECK-LABEL: @roundedUp:
// CHECK-SAME: proved
llvm.func @roundedUp(%x: i32) -> i32 {
  %n = llvm.mlir.constant(67 : i64) : i64
  %low = llvm.mlir.constant(63 : i64) : i64
  %mask = llvm.mlir.constant(-64 : i64) : i64
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  %bits = llvm.ptrtoint %p : !llvm.ptr to i64
  %above = llvm.add %bits, %low : i64
  %rounded = llvm.and %above, %mask : i64
  %q = llvm.inttoptr %rounded : i64 to !llvm.ptr
  llvm.store %x, %q {alignment = 4 : i64} : i32, !llvm.ptr // source
  llvm.store %x, %q {alignment = 64 : i64} : i32, !llvm.ptr // target
  %r = llvm.load %q : !llvm.ptr -> i32
  llvm.return %r : i32
}

// CHECK-LABEL: @noRoomToRound:
// CHECK-SAME: miscompile
// CHECK: out of bounds
llvm.func @noRoomToRound(%x: i32) -> i32 {
  %n = llvm.mlir.constant(67 : i64) : i64 // source
  %n = llvm.mlir.constant(4 : i64) : i64 // target
  %mask = llvm.mlir.constant(-64 : i64) : i64
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  %above = llvm.getelementptr %p[63] : (!llvm.ptr) -> !llvm.ptr, i8
  %q = llvm.intr.ptrmask %above, %mask : (!llvm.ptr, i64) -> !llvm.ptr
  llvm.store %x, %q {alignment = 64 : i64} : i32, !llvm.ptr
  llvm.return %x : i32
}

// CHECK-LABEL: @inBoundsIsNotNull:
// CHECK-SAME: proved
llvm.func @inBoundsIsNotNull(%i: i64) -> i1 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %null = llvm.mlir.zero : !llvm.ptr
  %a = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  %p = llvm.getelementptr inbounds %a[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %r = llvm.icmp "eq" %p, %null : !llvm.ptr // source
  %r = llvm.mlir.constant(false) : i1 // target
  llvm.return %r : i1
}

// CHECK-LABEL: @lanesArePacked:
// CHECK-SAME: {{proved|bounded|tested}}
llvm.func @lanesArePacked(%p: !llvm.ptr) -> !llvm.ptr {
  %q = llvm.getelementptr %p[0, 2] : (!llvm.ptr) -> !llvm.ptr, vector<4xi24> // source
  %q = llvm.getelementptr %p[6] : (!llvm.ptr) -> !llvm.ptr, i8 // target
  llvm.return %q : !llvm.ptr
}
