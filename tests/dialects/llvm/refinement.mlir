// Each function of the source is judged against its namesake in the target.

// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay compare %t/source.mlir %t/target.mlir --json \
// RUN:   | FileCheck %s

// CHECK: "function":"padding_is_unspecified"{{.*}}"verdict":"proved"
// CHECK: "function":"memcpy_keeps_padding"{{.*}}"verdict":"miscompile"
// CHECK: "function":"odd_width_leaves_bits"{{.*}}"verdict":"proved"
// CHECK: "function":"odd_width_global"{{.*}}"verdict":"miscompile"
// CHECK: "function":"lanes_keep_their_poison"{{.*}}"verdict":"proved"
// CHECK: "function":"undef_pointer"{{.*}}"verdict":"proved"
// CHECK: "function":"alignment"{{.*}}misaligned{{.*}}
// CHECK: "function":"no_alignment"{{.*}}is no power of two{{.*}}"verdict":"invalid-ir"
// CHECK: "function":"bitcast"{{.*}}changes the size{{.*}}"verdict":"invalid-ir"
// CHECK: "function":"inbounds"{{.*}}"verdict":"miscompile"
// CHECK: "function":"overlap"{{.*}}overlap in part
// CHECK: "function":"lifetime"{{.*}}"symptom":"undefined","verdict":"miscompile"
// CHECK: "function":"disjoint"{{.*}}"symptom":"poison","verdict":"miscompile"

//--- source.mlir
llvm.mlir.global internal constant @flag(true) : i1
llvm.func @padding_is_unspecified(%x: i64, %y: !llvm.struct<(i8, i32)>) -> i8 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  llvm.store %x, %slot : i64, !llvm.ptr
  llvm.store %y, %slot : !llvm.struct<(i8, i32)>, !llvm.ptr
  %gap = llvm.getelementptr %slot[2] : (!llvm.ptr) -> !llvm.ptr, i8
  %r = llvm.load %gap : !llvm.ptr -> i8
  llvm.return %r : i8
}
llvm.func @memcpy_keeps_padding(%to: !llvm.ptr, %from: !llvm.ptr) {
  "llvm.intr.memcpy.inline"(%to, %from) <{isVolatile = false, len = 8 : i32}> : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}
llvm.func @odd_width_leaves_bits(%x: i4) -> i8 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i8 : (i32) -> !llvm.ptr
  llvm.store %x, %slot : i4, !llvm.ptr
  %r = llvm.load %slot : !llvm.ptr -> i8
  llvm.return %r : i8
}
llvm.func @odd_width_global() -> i1 {
  %p = llvm.mlir.addressof @flag : !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i1
  llvm.return %r : i1
}
llvm.func @lanes_keep_their_poison(%x: i16) -> i16 {
  llvm.return %x : i16
}
llvm.func @undef_pointer(%x: i16) -> i16 {
  llvm.return %x : i16
}
llvm.func @alignment(%x: i32) {
  llvm.return
}
llvm.func @no_alignment(%x: i32) {
  llvm.return
}
llvm.func @bitcast(%x: vector<3xi8>) {
  llvm.return
}
llvm.func @inbounds(%x: i8) -> i8 {
  llvm.return %x : i8
}
llvm.func @overlap(%p: !llvm.ptr) {
  %q = llvm.getelementptr %p[3] : (!llvm.ptr) -> !llvm.ptr, i8
  %four = llvm.mlir.constant(4 : i32) : i32
  "llvm.intr.memmove"(%p, %q, %four) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  llvm.return
}
llvm.func @lifetime(%x: i8) {
  llvm.return
}
llvm.func @disjoint(%a: i8, %b: i8) -> i8 {
  %r = llvm.or %a, %b : i8
  llvm.return %r : i8
}

//--- target.mlir
llvm.func @padding_is_unspecified(%x: i64, %y: !llvm.struct<(i8, i32)>) -> i8 {
  %r = llvm.mlir.constant(7 : i8) : i8
  llvm.return %r : i8
}
llvm.func @memcpy_keeps_padding(%to: !llvm.ptr, %from: !llvm.ptr) {
  %0 = llvm.load %from {alignment = 1} : !llvm.ptr -> !llvm.struct<(i8, i32)>
  llvm.store %0, %to {alignment = 1} : !llvm.struct<(i8, i32)>, !llvm.ptr
  llvm.return
}
llvm.func @odd_width_leaves_bits(%x: i4) -> i8 {
  %r = llvm.sext %x : i4 to i8
  llvm.return %r : i8
}
llvm.func @odd_width_global() -> i1 {
  %r = llvm.mlir.constant(false) : i1
  llvm.return %r : i1
}
llvm.func @lanes_keep_their_poison(%x: i16) -> i16 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x vector<2xi16> : (i32) -> !llvm.ptr
  %poison = llvm.mlir.poison : vector<2xi16>
  %0 = llvm.insertelement %x, %poison[%one : i32] : vector<2xi16>
  llvm.store %0, %slot : vector<2xi16>, !llvm.ptr
  %1 = llvm.load %slot : !llvm.ptr -> vector<2xi16>
  %r = llvm.extractelement %1[%one : i32] : vector<2xi16>
  llvm.return %r : i16
}
llvm.func @undef_pointer(%x: i16) -> i16 {
  %undef = llvm.mlir.undef : !llvm.ptr
  %0 = llvm.ptrtoint %undef : !llvm.ptr to i64
  %mask = llvm.mlir.constant(-65536 : i64) : i64
  %1 = llvm.and %0, %mask : i64
  %2 = llvm.zext %x : i16 to i64
  %3 = llvm.or %1, %2 : i64
  %4 = llvm.inttoptr %3 : i64 to !llvm.ptr
  %r = llvm.ptrtoint %4 : !llvm.ptr to i16
  llvm.return %r : i16
}
llvm.func @alignment(%x: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !llvm.array<4 x i8> : (i32) -> !llvm.ptr
  llvm.store %x, %slot : i32, !llvm.ptr
  llvm.return
}
llvm.func @no_alignment(%x: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %slot {alignment = 3} : i32, !llvm.ptr
  llvm.return
}
llvm.func @bitcast(%x: vector<3xi8>) {
  %r = llvm.bitcast %x : vector<3xi8> to i32
  llvm.return
}
llvm.func @inbounds(%x: i8) -> i8 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i8 : (i32) -> !llvm.ptr
  %beyond = llvm.getelementptr inbounds %slot[2] : (!llvm.ptr) -> !llvm.ptr, i8
  %back = llvm.getelementptr %beyond[-2] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %back : i8, !llvm.ptr
  llvm.return %x : i8
}
llvm.func @overlap(%p: !llvm.ptr) {
  %q = llvm.getelementptr %p[3] : (!llvm.ptr) -> !llvm.ptr, i8
  %four = llvm.mlir.constant(4 : i32) : i32
  "llvm.intr.memcpy"(%p, %q, %four) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  llvm.return
}
llvm.func @lifetime(%x: i8) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i8 : (i32) -> !llvm.ptr
  llvm.store %x, %slot : i8, !llvm.ptr
  llvm.intr.lifetime.start %slot : !llvm.ptr
  llvm.return
}
llvm.func @disjoint(%a: i8, %b: i8) -> i8 {
  %r = llvm.or disjoint %a, %b : i8
  llvm.return %r : i8
}
