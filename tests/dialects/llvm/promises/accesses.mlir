// Alias scopes, TBAA tags and invariant memory.
//
// Lines that end in "source" or "target" belong to that program alone.
//
// RUN: grep -v '// target$' %s > %t.source.mlir
// RUN: grep -v '// source$' %s > %t.target.mlir
// RUN: %exits 1 mlir-assay compare %t.source.mlir %t.target.mlir | FileCheck %s

#domain = #llvm.alias_scope_domain<id = distinct[0]<>>
#a = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>
#b = #llvm.alias_scope<id = distinct[2]<>, domain = #domain>
#root = #llvm.tbaa_root<id = "C">
#char = #llvm.tbaa_type_desc<id = "char", members = {<#root, 0>}>
#int = #llvm.tbaa_type_desc<id = "int", members = {<#char, 0>}>
#float = #llvm.tbaa_type_desc<id = "float", members = {<#char, 0>}>
#pair = #llvm.tbaa_type_desc<id = "pair", members = {<#int, 0>, <#int, 4>}>
#asChar = #llvm.tbaa_tag<base_type = #char, access_type = #char, offset = 0>
#asInt = #llvm.tbaa_tag<base_type = #int, access_type = #int, offset = 0>
#asFloat = #llvm.tbaa_tag<base_type = #float, access_type = #float, offset = 0>
#asFirst = #llvm.tbaa_tag<base_type = #pair, access_type = #int, offset = 0>
#asSecond = #llvm.tbaa_tag<base_type = #pair, access_type = #int, offset = 4>

llvm.func internal @set(%p: !llvm.ptr, %x: i32) {
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @scopesUsed:
// CHECK-SAME: {{proved|bounded|tested}}
llvm.func @scopesUsed(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32, %y: i32) -> i32 {
  llvm.store %x, %p {alias_scopes = [#a]} : i32, !llvm.ptr
  llvm.store %y, %q {noalias_scopes = [#a]} : i32, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i32 // source
  llvm.return %r : i32 // source
  llvm.return %x : i32 // target
}

// CHECK-LABEL: @scopeOnCall:
// CHECK-SAME: miscompile
// CHECK: alias scopes
llvm.func @scopeOnCall(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32) -> i32 {
  llvm.call @set(%q, %x) : (!llvm.ptr, i32) -> () // source
  llvm.call @set(%q, %x) {noalias_scopes = [#a]} : (!llvm.ptr, i32) -> () // target
  %r = llvm.load %p {alias_scopes = [#a]} : !llvm.ptr -> i32
  llvm.return %r : i32
}

// CHECK-LABEL: @scopesOnlyInPart:
// CHECK-SAME: {{proved|bounded|tested}}
llvm.func @scopesOnlyInPart(%p: !llvm.ptr, %x: i32) -> i32 {
  llvm.store %x, %p : i32, !llvm.ptr // source
  llvm.store %x, %p {noalias_scopes = [#a]} : i32, !llvm.ptr // target
  %r = llvm.load %p {alias_scopes = [#a, #b]} : !llvm.ptr -> i32
  llvm.return %r : i32
}

// CHECK-LABEL: @scopeDeclaredAnew:
// CHECK-SAME: {{proved|bounded|tested}}
llvm.func @scopeDeclaredAnew(%p: !llvm.ptr, %x: i32) -> i32 {
  llvm.store %x, %p : i32, !llvm.ptr // source
  llvm.store %x, %p {noalias_scopes = [#a]} : i32, !llvm.ptr // target
  llvm.intr.experimental.noalias.scope.decl #a
  %r = llvm.load %p {alias_scopes = [#a]} : !llvm.ptr -> i32
  llvm.return %r : i32
}

// CHECK-LABEL: @typesUsed:
// CHECK-SAME: {{proved|bounded|tested}}
llvm.func @typesUsed(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32, %y: f32) -> i32 {
  llvm.store %x, %p {tbaa = [#asInt]} : i32, !llvm.ptr
  llvm.store %y, %q {tbaa = [#asFloat]} : f32, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i32 // source
  llvm.return %r : i32 // source
  llvm.return %x : i32 // target
}

// CHECK-LABEL: @typeNarrowed:
// CHECK-SAME: miscompile
// CHECK: TBAA
llvm.func @typeNarrowed(%p: !llvm.ptr, %x: i32) -> f32 {
  llvm.store %x, %p {tbaa = [#asInt]} : i32, !llvm.ptr
  %r = llvm.load %p {tbaa = [#asChar]} : !llvm.ptr -> f32 // source
  %r = llvm.load %p {tbaa = [#asFloat]} : !llvm.ptr -> f32 // target
  llvm.return %r : f32
}

// CHECK-LABEL: @memberAsScalar:
// CHECK-SAME: {{proved|bounded|tested}}
llvm.func @memberAsScalar(%p: !llvm.ptr, %x: i32) -> i32 {
  llvm.store %x, %p {tbaa = [#asSecond]} : i32, !llvm.ptr
  %r = llvm.load %p {tbaa = [#asSecond]} : !llvm.ptr -> i32 // source
  %r = llvm.load %p {tbaa = [#asInt]} : !llvm.ptr -> i32 // target
  llvm.return %r : i32
}

// CHECK-LABEL: @otherMember:
// CHECK-SAME: miscompile
// CHECK: TBAA
llvm.func @otherMember(%p: !llvm.ptr, %x: i32) -> i32 {
  llvm.store %x, %p {tbaa = [#asSecond]} : i32, !llvm.ptr
  %r = llvm.load %p {tbaa = [#asSecond]} : !llvm.ptr -> i32 // source
  %r = llvm.load %p {tbaa = [#asFirst]} : !llvm.ptr -> i32 // target
  llvm.return %r : i32
}

// CHECK-LABEL: @invariantUsed:
// CHECK-SAME: {{proved|bounded|tested}}
llvm.func @invariantUsed(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32) -> i32 {
  %r = llvm.load %p invariant : !llvm.ptr -> i32 // target
  llvm.store %x, %q : i32, !llvm.ptr
  %r = llvm.load %p invariant : !llvm.ptr -> i32 // source
  llvm.return %r : i32
}

// CHECK-LABEL: @invariantAfterWrite:
// CHECK-SAME: miscompile
// CHECK: invariant
llvm.func @invariantAfterWrite(%p: !llvm.ptr, %x: i32) -> i32 {
  llvm.call @set(%p, %x) : (!llvm.ptr, i32) -> ()
  %r = llvm.load %p : !llvm.ptr -> i32 // source
  %r = llvm.load %p invariant : !llvm.ptr -> i32 // target
  llvm.return %r : i32
}

// CHECK-LABEL: @spanEndsLate:
// CHECK-SAME: miscompile
// CHECK: invariant
llvm.func @spanEndsLate(%p: !llvm.ptr, %x: i32) {
  %token = llvm.intr.invariant.start 4, %p : !llvm.ptr
  llvm.intr.invariant.end %token, 4, %p : !llvm.ptr // source
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.intr.invariant.end %token, 4, %p : !llvm.ptr // target
  llvm.return
}

// CHECK-LABEL: @spanBetweenWrites:
// CHECK-SAME: {{proved|bounded|tested}}
llvm.func @spanBetweenWrites(%p: !llvm.ptr, %x: i32) {
  llvm.store %x, %p : i32, !llvm.ptr
  %token = llvm.intr.invariant.start 4, %p : !llvm.ptr // target
  llvm.intr.invariant.end %token, 4, %p : !llvm.ptr // target
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.return
}
