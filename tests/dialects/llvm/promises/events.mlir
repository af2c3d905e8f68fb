// Volatile accesses, and atomic ones to shared memory, are events.
//
// Lines that end in "source" or "target" belong to that program alone.
//
// RUN: grep -v '// target$' %s > %t.source.mlir
// RUN: grep -v '// source$' %s > %t.target.mlir
// RUN: %exits 1 mlir-assay compare %t.source.mlir %t.target.mlir | FileCheck %s

// CHECK-LABEL: @loadsMerged:
// CHECK-SAME: miscompile
llvm.func @loadsMerged(%p: !llvm.ptr) -> i32 {
  %a = llvm.load volatile %p : !llvm.ptr -> i32
  %b = llvm.load volatile %p : !llvm.ptr -> i32 // source
  %r = llvm.sub %a, %b : i32 // source
  %r = llvm.sub %a, %a : i32 // target
  llvm.return %r : i32
}

// CHECK-LABEL: @valueForwarded:
// CHECK-SAME: miscompile
llvm.func @valueForwarded(%p: !llvm.ptr, %x: i32) -> i32 {
  llvm.store volatile %x, %p : i32, !llvm.ptr
  %r = llvm.load volatile %p : !llvm.ptr -> i32
  llvm.return %r : i32 // source
  llvm.return %x : i32 // target
}

// CHECK-LABEL: @storesSwapped:
// CHECK-SAME: miscompile
llvm.func @storesSwapped(%p: !llvm.ptr {llvm.noalias}, %q: !llvm.ptr, %x: i32) {
  llvm.store volatile %x, %p : i32, !llvm.ptr // source
  llvm.store volatile %x, %q : i32, !llvm.ptr // target
  llvm.store volatile %x, %q : i32, !llvm.ptr // source
  llvm.store volatile %x, %p : i32, !llvm.ptr // target
  llvm.return
}

// CHECK-LABEL: @plainStoreMoved:
// CHECK-SAME: {{proved|bounded|tested}}
llvm.func @plainStoreMoved(%p: !llvm.ptr, %x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr // source
  %kept = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %slot : i32, !llvm.ptr // source
  llvm.store volatile %x, %kept : i32, !llvm.ptr
  %r = llvm.load volatile %p : !llvm.ptr -> i32
  llvm.return %r : i32
}

// CHECK-LABEL: @deviceMoved:
// CHECK-SAME: miscompile
llvm.func @deviceMoved(%x: i32) {
  %address = llvm.mlir.constant(4096 : i64) : i64 // source
  %address = llvm.mlir.constant(4100 : i64) : i64 // target
  %p = llvm.inttoptr %address : i64 to !llvm.ptr
  llvm.store volatile %x, %p : i32, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @orderingWeakened:
// CHECK-SAME: miscompile: the target's volatile or atomic accesses differ
// CHECK: whether an atomic write releases
llvm.func @orderingWeakened(%p: !llvm.ptr, %x: i32) {
  llvm.store %x, %p atomic release {alignment = 4 : i64} : i32, !llvm.ptr // source
  llvm.store %x, %p atomic monotonic {alignment = 4 : i64} : i32, !llvm.ptr // target
  llvm.return
}

// CHECK-LABEL: @orderingStrengthened:
// CHECK-SAME: {{proved|bounded|tested}}
llvm.func @orderingStrengthened(%p: !llvm.ptr) -> i32 {
  %r = llvm.load %p atomic syncscope("agent") acquire {alignment = 4 : i64} : !llvm.ptr -> i32 // source
  %r = llvm.load %p atomic seq_cst {alignment = 4 : i64} : !llvm.ptr -> i32 // target
  llvm.return %r : i32
}

// CHECK-LABEL: @scopeNarrowed:
// CHECK-SAME: miscompile
llvm.func @scopeNarrowed(%p: !llvm.ptr, %x: i32) -> i32 {
  %r = llvm.atomicrmw add %p, %x seq_cst : !llvm.ptr, i32 // source
  %r = llvm.atomicrmw add %p, %x syncscope("workgroup") seq_cst : !llvm.ptr, i32 // target
  llvm.return %r : i32
}

// CHECK-LABEL: @fenceDropped:
// CHECK-SAME: miscompile
llvm.func @fenceDropped() {
  llvm.fence acquire // source
  llvm.return
}

// CHECK-LABEL: @updateAsLoop:
// CHECK-SAME: {{proved|bounded|tested}}
llvm.func @updateAsLoop(%p: !llvm.ptr {llvm.noundef}, %x: i32) -> i32 {
  %old = llvm.atomicrmw nand %p, %x acq_rel : !llvm.ptr, i32 // source
  %isNoPoison = llvm.udiv %old, %old : i32 // source
  %first = llvm.load %p atomic monotonic {alignment = 4 : i64} : !llvm.ptr -> i32 // target
  llvm.br ^retry(%first : i32) // target
^retry(%guess: i32): // target
  %ones = llvm.mlir.constant(-1 : i32) : i32 // target
  %both = llvm.and %guess, %x : i32 // target
  %new = llvm.xor %both, %ones : i32 // target
  %pair = llvm.cmpxchg weak %p, %guess, %new acq_rel acquire : !llvm.ptr, i32 // target
  %old = llvm.extractvalue %pair[0] : !llvm.struct<(i32, i1)> // target
  %done = llvm.extractvalue %pair[1] : !llvm.struct<(i32, i1)> // target
  llvm.cond_br %done, ^end, ^retry(%old : i32) // target
^end: // target
  llvm.return %old : i32
}
