// A target may not claim more of an external function than its source does.
//
// Lines that end in "source" or "target" belong to that program alone.
//
// RUN: grep -v '// target$' %s > %t.source.mlir
// RUN: grep -v '// source$' %s > %t.target.mlir
// RUN: %exits 1 mlir-assay compare %t.source.mlir %t.target.mlir | FileCheck %s

llvm.func @unknown(!llvm.ptr)
llvm.func @reads(!llvm.ptr {llvm.readonly, llvm.nocapture})
llvm.func @gainsReadonly(!llvm.ptr) // source
llvm.func @gainsReadonly(!llvm.ptr {llvm.readonly}) // target
llvm.func @losesReadonly(!llvm.ptr {llvm.readonly}) // source
llvm.func @losesReadonly(!llvm.ptr) // target
llvm.func @gainsWillReturn() // source
llvm.func @gainsWillReturn() attributes {will_return} // target
llvm.func @gainsNonnull() -> !llvm.ptr // source
llvm.func @gainsNonnull() -> (!llvm.ptr {llvm.nonnull}) // target
llvm.func @small() -> (i8 {llvm.range = #llvm.constant_range<i8, 0, 100>})
llvm.func @malloc(i64) -> !llvm.ptr // source
llvm.func @malloc(i64) -> (!llvm.ptr {llvm.noalias, llvm.align = 16 : i64}) // target

// CHECK-LABEL: @declarationGains:
// CHECK-SAME: miscompile
// CHECK: claim more
llvm.func @declarationGains(%p: !llvm.ptr) {
  llvm.call @gainsReadonly(%p) : (!llvm.ptr) -> ()
  llvm.return
}

// CHECK-LABEL: @declarationLoses:
// CHECK-SAME: {{proved|bounded|tested}}
llvm.func @declarationLoses(%p: !llvm.ptr) {
  llvm.call @losesReadonly(%p) : (!llvm.ptr) -> ()
  llvm.return
}

// CHECK-LABEL: @endingClaimed:
// CHECK-SAME: miscompile
// CHECK: claim more
llvm.func @endingClaimed() {
  llvm.call @gainsWillReturn() : () -> ()
  llvm.return
}

// CHECK-LABEL: @resultClaimed:
// CHECK-SAME: miscompile
// CHECK: claim more
llvm.func @resultClaimed() {
  %p = llvm.call @gainsNonnull() : () -> !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @callGains:
// CHECK-SAME: miscompile
// CHECK: claim more
llvm.func @callGains(%p: !llvm.ptr) {
  llvm.call @unknown(%p) : (!llvm.ptr) -> () // source
  llvm.call @unknown(%p) : (!llvm.ptr {llvm.nocapture}) -> () // target
  llvm.return
}

// CHECK-LABEL: @callRepeatsDeclaration:
// CHECK-SAME: {{proved|bounded|tested}}
llvm.func @callRepeatsDeclaration(%p: !llvm.ptr) {
  llvm.call @reads(%p) : (!llvm.ptr) -> () // source
  llvm.call @reads(%p) : (!llvm.ptr {llvm.readonly}) -> () // target
  llvm.return
}

// CHECK-LABEL: @readonlyPassedOn:
// CHECK-SAME: miscompile
// CHECK: this may do
llvm.func @readonlyPassedOn(%p: !llvm.ptr) { // source
llvm.func @readonlyPassedOn(%p: !llvm.ptr {llvm.readonly}) { // target
  llvm.call @unknown(%p) : (!llvm.ptr) -> ()
  llvm.return
}

// CHECK-LABEL: @readonlyInferred:
// CHECK-SAME: {{proved|bounded|tested}}
llvm.func @readonlyInferred(%p: !llvm.ptr) { // source
llvm.func @readonlyInferred(%p: !llvm.ptr {llvm.readonly, llvm.nocapture}) { // target
  llvm.call @reads(%p) : (!llvm.ptr) -> ()
  llvm.return
}

// CHECK-LABEL: @readonlyIsAssumed:
// CHECK-SAME: {{proved|bounded|tested}}
llvm.func @readonlyIsAssumed(%p: !llvm.ptr {llvm.readonly, llvm.noalias}) -> i8 {
  %r = llvm.load %p : !llvm.ptr -> i8 // target
  llvm.call @unknown(%p) : (!llvm.ptr {llvm.dereferenceable = 1 : i64, llvm.nofree}) -> ()
  %r = llvm.load %p : !llvm.ptr -> i8 // source
  llvm.return %r : i8
}

// CHECK-LABEL: @noaliasIsPassedOn:
// CHECK-SAME: miscompile
llvm.func @noaliasIsPassedOn(%p: !llvm.ptr {llvm.noalias}, %x: i8) -> i8 {
  llvm.store %x, %p : i8, !llvm.ptr
  llvm.call @unknown(%p) : (!llvm.ptr) -> ()
  %r = llvm.load %p : !llvm.ptr -> i8 // source
  llvm.return %r : i8 // source
  llvm.return %x : i8 // target
}

// CHECK-LABEL: @rangeOfResultUsed:
// CHECK-SAME: {{proved|bounded|tested}}
llvm.func @rangeOfResultUsed() -> i16 {
  %x = llvm.call @small() : () -> i8
  %r = llvm.sext %x : i8 to i16 // source
  %r = llvm.zext %x : i8 to i16 // target
  llvm.return %r : i16
}

// CHECK-LABEL: @libraryIsKnown:
// CHECK-SAME: {{proved|bounded|tested}}
llvm.func @libraryIsKnown(%x: i8) -> i8 {
  %n = llvm.mlir.constant(1 : i64) : i64
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  llvm.store %x, %p : i8, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i8
  llvm.return %r : i8
}

// CHECK-LABEL: @trapDoesNotReturn:
// CHECK-SAME: miscompile
llvm.func @trapDoesNotReturn() { // source
llvm.func @trapDoesNotReturn() attributes {will_return} { // target
  llvm.intr.trap
  llvm.unreachable
}

llvm.func @printI64(i64)

// CHECK-LABEL: @printIsAnEffect:
// CHECK-SAME: miscompile
llvm.func @printIsAnEffect(%x: i64) { // source
llvm.func @printIsAnEffect(%x: i64) attributes {memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = read, errnoMem = none, targetMem0 = none, targetMem1 = none>} { // target
  llvm.call @printI64(%x) : (i64) -> ()
  llvm.return
}
