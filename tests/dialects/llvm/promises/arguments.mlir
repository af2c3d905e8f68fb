// Promises about what a function does with its pointers follow them through
// calls, integers and memory.
//
// Lines that end in "source" or "target" belong to that program alone.
//
// RUN: grep -v '// target$' %s > %t.source.mlir
// RUN: grep -v '// source$' %s > %t.target.mlir
// RUN: %exits 1 mlir-assay compare %t.source.mlir %t.target.mlir | FileCheck %s

llvm.mlir.global external @cell() : !llvm.ptr
llvm.mlir.global external @counter(0 : i32) : i32
llvm.mlir.global internal constant @five(5 : i32) : i32
llvm.func @free(!llvm.ptr)

llvm.func internal @put(%p: !llvm.ptr, %x: i32) {
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @noaliasUsed:
// CHECK-SAME: {{proved|bounded|tested}}
llvm.func @noaliasUsed(%p: !llvm.ptr {llvm.noalias}, %q: !llvm.ptr, %x: i32, %y: i32) -> i32 {
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.store %y, %q : i32, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i32 // source
  llvm.return %r : i32 // source
  llvm.return %x : i32 // target
}

// CHECK-LABEL: @noaliasAdded:
// CHECK-SAME: miscompile
// CHECK: noalias
llvm.func @noaliasAdded(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32) -> i32 { // source
llvm.func @noaliasAdded(%p: !llvm.ptr {llvm.noalias}, %q: !llvm.ptr, %x: i32) -> i32 { // target
  llvm.call @put(%q, %x) : (!llvm.ptr, i32) -> ()
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.return %r : i32
}

// CHECK-LABEL: @noaliasOnReads:
// CHECK-SAME: {{proved|bounded|tested}}
llvm.func @noaliasOnReads(%p: !llvm.ptr, %q: !llvm.ptr) -> i32 { // source
llvm.func @noaliasOnReads(%p: !llvm.ptr {llvm.noalias}, %q: !llvm.ptr) -> i32 { // target
  %a = llvm.load %p : !llvm.ptr -> i32
  %b = llvm.load %q : !llvm.ptr -> i32
  %r = llvm.add %a, %b : i32
  llvm.return %r : i32
}

// CHECK-LABEL: @noaliasThroughMemory:
// CHECK-SAME: {{proved|bounded|tested}}
llvm.func @noaliasThroughMemory(%p: !llvm.ptr, %x: i32) -> i32 { // source
llvm.func @noaliasThroughMemory(%p: !llvm.ptr {llvm.noalias}, %x: i32) -> i32 { // target
  %one = llvm.mlir.constant(1 : i32) : i32
  %first = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  %second = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  %eight = llvm.mlir.constant(8 : i64) : i64
  %bits = llvm.ptrtoint %p : !llvm.ptr to i64
  llvm.store %bits, %first : i64, !llvm.ptr
  "llvm.intr.memcpy"(%second, %first, %eight) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %same = llvm.load %second : !llvm.ptr -> !llvm.ptr
  llvm.call @put(%same, %x) : (!llvm.ptr, i32) -> ()
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.return %r : i32
}

llvm.func internal @both(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32) -> i32 {
  llvm.store %x, %q : i32, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.return %r : i32
}

// CHECK-LABEL: @noaliasAtCall:
// CHECK-SAME: miscompile
// CHECK: noalias
llvm.func @noaliasAtCall(%p: !llvm.ptr, %x: i32) -> i32 {
  %r = llvm.call @both(%p, %p, %x) : (!llvm.ptr, !llvm.ptr, i32) -> i32 // source
  %r = llvm.call @both(%p, %p, %x) : (!llvm.ptr {llvm.noalias}, !llvm.ptr, i32) -> i32 // target
  llvm.return %r : i32
}

// CHECK-LABEL: @noaliasOnNeighbours:
// CHECK-SAME: {{proved|bounded|tested}}
llvm.func @noaliasOnNeighbours(%p: !llvm.ptr, %x: i32) -> i32 {
  %q = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %r = llvm.call @both(%p, %q, %x) : (!llvm.ptr, !llvm.ptr, i32) -> i32 // source
  %r = llvm.call @both(%p, %q, %x) : (!llvm.ptr {llvm.noalias}, !llvm.ptr, i32) -> i32 // target
  %s = llvm.call @both(%q, %p, %r) : (!llvm.ptr, !llvm.ptr, i32) -> i32 // source
  %s = llvm.call @both(%q, %p, %r) : (!llvm.ptr {llvm.noalias}, !llvm.ptr, i32) -> i32 // target
  llvm.return %s : i32
}

// CHECK-LABEL: @readonlyChosen:
// CHECK-SAME: miscompile
// CHECK: a write that readonly
llvm.func @readonlyChosen(%p: !llvm.ptr, %q: !llvm.ptr, %c: i1, %x: i32) { // source
llvm.func @readonlyChosen(%p: !llvm.ptr {llvm.readonly}, %q: !llvm.ptr, %c: i1, %x: i32) { // target
  %either = llvm.select %c, %p, %q : i1, !llvm.ptr
  llvm.call @put(%either, %x) : (!llvm.ptr, i32) -> ()
  llvm.return
}

// CHECK-LABEL: @readonlyBesideWrite:
// CHECK-SAME: {{proved|bounded|tested}}
llvm.func @readonlyBesideWrite(%p: !llvm.ptr, %q: !llvm.ptr) { // source
llvm.func @readonlyBesideWrite(%p: !llvm.ptr {llvm.readonly, llvm.nocapture}, %q: !llvm.ptr {llvm.writeonly}) { // target
  %x = llvm.load %p : !llvm.ptr -> i32
  llvm.store %x, %q : i32, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @writeonlyRead:
// CHECK-SAME: miscompile
// CHECK: a read that writeonly
llvm.func @writeonlyRead(%p: !llvm.ptr) -> i32 { // source
llvm.func @writeonlyRead(%p: !llvm.ptr {llvm.writeonly}) -> i32 { // target
  %x = llvm.load %p : !llvm.ptr -> i32
  llvm.return %x : i32
}

// CHECK-LABEL: @writeonlyReadsItsOwn:
// CHECK-SAME: {{proved|bounded|tested}}
llvm.func @writeonlyReadsItsOwn(%p: !llvm.ptr, %x: i32) -> i32 { // source
llvm.func @writeonlyReadsItsOwn(%p: !llvm.ptr {llvm.writeonly}, %x: i32) -> i32 { // target
  llvm.store %x, %p : i32, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.return %r : i32
}

// CHECK-LABEL: @nofreeFrees:
// CHECK-SAME: miscompile
// CHECK: a free that nofree
llvm.func @nofreeFrees(%p: !llvm.ptr) { // source
llvm.func @nofreeFrees(%p: !llvm.ptr {llvm.nofree}) { // target
  llvm.call @free(%p) : (!llvm.ptr) -> ()
  llvm.return
}

// CHECK-LABEL: @captureInGlobal:
// CHECK-SAME: miscompile
// CHECK: nocapture
llvm.func @captureInGlobal(%p: !llvm.ptr) { // source
llvm.func @captureInGlobal(%p: !llvm.ptr {llvm.nocapture}) { // target
  %cell = llvm.mlir.addressof @cell : !llvm.ptr
  llvm.store %p, %cell : !llvm.ptr, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @captureInResult:
// CHECK-SAME: miscompile
// CHECK: nocapture
llvm.func @captureInResult(%p: !llvm.ptr) -> !llvm.ptr { // source
llvm.func @captureInResult(%p: !llvm.ptr {llvm.nocapture}) -> !llvm.ptr { // target
  %q = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return %q : !llvm.ptr
}

// CHECK-LABEL: @captureInSlot:
// CHECK-SAME: {{proved|bounded|tested}}
llvm.func @captureInSlot(%p: !llvm.ptr) -> i8 { // source
llvm.func @captureInSlot(%p: !llvm.ptr {llvm.nocapture}) -> i8 { // target
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !llvm.ptr : (i32) -> !llvm.ptr
  llvm.store %p, %slot : !llvm.ptr, !llvm.ptr
  %q = llvm.load %slot : !llvm.ptr -> !llvm.ptr
  %r = llvm.load %q : !llvm.ptr -> i8
  llvm.return %r : i8
}

// CHECK-LABEL: @resultIsNoAlias:
// CHECK-SAME: miscompile
// CHECK: noalias result
llvm.func @resultIsNoAlias(%p: !llvm.ptr) -> !llvm.ptr { // source
llvm.func @resultIsNoAlias(%p: !llvm.ptr) -> (!llvm.ptr {llvm.noalias}) { // target
  llvm.return %p : !llvm.ptr
}

// CHECK-LABEL: @effectsHold:
// CHECK-SAME: {{proved|bounded|tested}}
llvm.func @effectsHold(%p: !llvm.ptr) -> i32 { // source
llvm.func @effectsHold(%p: !llvm.ptr) -> i32 attributes {memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>, will_return, no_unwind} { // target
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %five = llvm.mlir.addressof @five : !llvm.ptr
  %x = llvm.load %five : !llvm.ptr -> i32
  llvm.call @put(%slot, %x) : (!llvm.ptr, i32) -> ()
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.return %r : i32
}

// CHECK-LABEL: @effectsMissGlobal:
// CHECK-SAME: miscompile
// CHECK: memory_effects
llvm.func @effectsMissGlobal(%x: i32) { // source
llvm.func @effectsMissGlobal(%x: i32) attributes {memory_effects = #llvm.memory_effects<other = read, argMem = readwrite, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} { // target
  %counter = llvm.mlir.addressof @counter : !llvm.ptr
  llvm.call @put(%counter, %x) : (!llvm.ptr, i32) -> ()
  llvm.return
}

// CHECK-LABEL: @loopWillReturn:
// CHECK-SAME: inconclusive
llvm.func @loopWillReturn(%c: i1) { // source
llvm.func @loopWillReturn(%c: i1) attributes {will_return} { // target
  llvm.br ^again
^again:
  llvm.cond_br %c, ^again, ^done
^done:
  llvm.return
}

// CHECK-LABEL: @uncheckedAdded:
// CHECK-SAME: inconclusive
llvm.func @uncheckedAdded(%p: !llvm.ptr) -> i32 {
  %r = llvm.load %p : !llvm.ptr -> i32 // source
  %r = llvm.load %p invariant_group : !llvm.ptr -> i32 // target
  llvm.return %r : i32
}

// CHECK-LABEL: @uncheckedKept:
// CHECK-SAME: {{proved|bounded|tested}}
llvm.func @uncheckedKept(%p: !llvm.ptr) -> i32 {
  %r = llvm.load %p invariant_group {alignment = 4 : i64} : !llvm.ptr -> i32 // source
  %r = llvm.load %p invariant_group {alignment = 1 : i64} : !llvm.ptr -> i32 // target
  llvm.return %r : i32
}
