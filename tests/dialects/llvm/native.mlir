// The interpreter prints what the compiled program prints.

// RUN: mlir-runner %s -e main \
// RUN:   --entry-point-result=void --shared-libs=%runner_libs > %t.native
// RUN: mlir-assay run %s > %t.interpreted
// RUN: diff %t.native %t.interpreted
// RUN: FileCheck %s < %t.interpreted

// CHECK-COUNT-100: {{[0-9]+}}

llvm.func @printI64(i64)
llvm.func @printNewline()
llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @calloc(i64, i64) -> !llvm.ptr
llvm.func @realloc(!llvm.ptr, i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)

llvm.func @show(%x: i64) {
  llvm.call @printI64(%x) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}

llvm.func @show16(%x: i16) {
  %wide = llvm.sext %x : i16 to i64
  llvm.call @show(%wide) : (i64) -> ()
  llvm.return
}

llvm.func @showLanes(%x: vector<4xi16>) {
  %bits = llvm.bitcast %x : vector<4xi16> to i64
  llvm.call @show(%bits) : (i64) -> ()
  llvm.return
}

llvm.func @showDouble(%x: f64) {
  %bits = llvm.bitcast %x : f64 to i64
  llvm.call @show(%bits) : (i64) -> ()
  llvm.return
}

llvm.func @integers(%a: vector<4xi16>, %b: vector<4xi16>) {
  %small = llvm.mlir.constant(dense<[0, 1, 7, 15]> : vector<4xi16>) : vector<4xi16>
  %0 = llvm.intr.sadd.sat(%a, %b) : (vector<4xi16>, vector<4xi16>) -> vector<4xi16>
  llvm.call @showLanes(%0) : (vector<4xi16>) -> ()
  %1 = llvm.intr.uadd.sat(%a, %b) : (vector<4xi16>, vector<4xi16>) -> vector<4xi16>
  llvm.call @showLanes(%1) : (vector<4xi16>) -> ()
  %2 = llvm.intr.ssub.sat(%a, %b) : (vector<4xi16>, vector<4xi16>) -> vector<4xi16>
  llvm.call @showLanes(%2) : (vector<4xi16>) -> ()
  %3 = llvm.intr.usub.sat(%a, %b) : (vector<4xi16>, vector<4xi16>) -> vector<4xi16>
  llvm.call @showLanes(%3) : (vector<4xi16>) -> ()
  %4 = llvm.intr.sshl.sat(%a, %small) : (vector<4xi16>, vector<4xi16>) -> vector<4xi16>
  llvm.call @showLanes(%4) : (vector<4xi16>) -> ()
  %5 = llvm.intr.ushl.sat(%a, %small) : (vector<4xi16>, vector<4xi16>) -> vector<4xi16>
  llvm.call @showLanes(%5) : (vector<4xi16>) -> ()
  %6 = llvm.intr.fshl(%a, %b, %a) : (vector<4xi16>, vector<4xi16>, vector<4xi16>) -> vector<4xi16>
  llvm.call @showLanes(%6) : (vector<4xi16>) -> ()
  %7 = llvm.intr.fshr(%a, %b, %a) : (vector<4xi16>, vector<4xi16>, vector<4xi16>) -> vector<4xi16>
  llvm.call @showLanes(%7) : (vector<4xi16>) -> ()
  %8 = llvm.intr.bswap(%a) : (vector<4xi16>) -> vector<4xi16>
  llvm.call @showLanes(%8) : (vector<4xi16>) -> ()
  %9 = llvm.intr.bitreverse(%a) : (vector<4xi16>) -> vector<4xi16>
  llvm.call @showLanes(%9) : (vector<4xi16>) -> ()
  %10 = "llvm.intr.ctlz"(%a) <{is_zero_poison = false}> : (vector<4xi16>) -> vector<4xi16>
  llvm.call @showLanes(%10) : (vector<4xi16>) -> ()
  %11 = "llvm.intr.abs"(%a) <{is_int_min_poison = false}> : (vector<4xi16>) -> vector<4xi16>
  llvm.call @showLanes(%11) : (vector<4xi16>) -> ()
  %12 = llvm.intr.scmp(%a, %b) : (vector<4xi16>, vector<4xi16>) -> vector<4xi16>
  llvm.call @showLanes(%12) : (vector<4xi16>) -> ()
  %13 = "llvm.intr.smul.with.overflow"(%a, %b) : (vector<4xi16>, vector<4xi16>) -> !llvm.struct<(vector<4xi16>, vector<4xi1>)>
  %product = llvm.extractvalue %13[0] : !llvm.struct<(vector<4xi16>, vector<4xi1>)>
  %overflows = llvm.extractvalue %13[1] : !llvm.struct<(vector<4xi16>, vector<4xi1>)>
  %14 = llvm.select %overflows, %small, %product : vector<4xi1>, vector<4xi16>
  llvm.call @showLanes(%14) : (vector<4xi16>) -> ()
  %15 = llvm.shufflevector %a, %b [7, 0, 4, 2] : vector<4xi16>
  llvm.call @showLanes(%15) : (vector<4xi16>) -> ()
  %16 = "llvm.intr.vector.reduce.smin"(%a) : (vector<4xi16>) -> i16
  llvm.call @show16(%16) : (i16) -> ()
  %17 = "llvm.intr.vector.interleave2"(%a, %b) : (vector<4xi16>, vector<4xi16>) -> vector<8xi16>
  %18 = llvm.intr.vector.extract %17[4] : vector<4xi16> from vector<8xi16>
  llvm.call @showLanes(%18) : (vector<4xi16>) -> ()
  %19 = llvm.intr.vector.insert %a, %17[4] : vector<4xi16> into vector<8xi16>
  %20 = "llvm.intr.vector.deinterleave2"(%19) : (vector<8xi16>) -> !llvm.struct<(vector<4xi16>, vector<4xi16>)>
  %21 = llvm.extractvalue %20[1] : !llvm.struct<(vector<4xi16>, vector<4xi16>)>
  llvm.call @showLanes(%21) : (vector<4xi16>) -> ()
  %mask = llvm.icmp "ult" %a, %b : vector<4xi16>
  %22 = llvm.bitcast %mask : vector<4xi1> to i4
  %23 = llvm.zext %22 : i4 to i16
  llvm.call @show16(%23) : (i16) -> ()

  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x vector<4xi16> : (i32) -> !llvm.ptr
  llvm.store %small, %slot : vector<4xi16>, !llvm.ptr
  llvm.intr.masked.store %a, %slot, %mask {alignment = 2 : i32} : vector<4xi16>, vector<4xi1> into !llvm.ptr
  %24 = "llvm.intr.masked.expandload"(%slot, %mask, %b) : (!llvm.ptr, vector<4xi1>, vector<4xi16>) -> vector<4xi16>
  llvm.call @showLanes(%24) : (vector<4xi16>) -> ()
  "llvm.intr.masked.compressstore"(%b, %slot, %mask) : (vector<4xi16>, !llvm.ptr, vector<4xi1>) -> ()
  %order = llvm.mlir.constant(dense<[3, 1, 0, 1]> : vector<4xi32>) : vector<4xi32>
  %pointers = llvm.getelementptr %slot[%order] : (!llvm.ptr, vector<4xi32>) -> vector<4x!llvm.ptr>, i16
  %25 = llvm.intr.masked.gather %pointers, %mask, %a {alignment = 2 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xi16>) -> vector<4xi16>
  llvm.call @showLanes(%25) : (vector<4xi16>) -> ()
  %26 = llvm.atomicrmw uinc_wrap %slot, %16 monotonic : !llvm.ptr, i16
  %27 = llvm.atomicrmw nand %slot, %23 monotonic : !llvm.ptr, i16
  %28 = llvm.cmpxchg %slot, %27, %26 monotonic monotonic : !llvm.ptr, i16
  %29 = llvm.load %slot : !llvm.ptr -> vector<4xi16>
  llvm.call @showLanes(%29) : (vector<4xi16>) -> ()
  llvm.return
}

llvm.func @floats(%a: f64, %b: f64) {
  %0 = llvm.intr.copysign(%a, %b) : (f64, f64) -> f64
  llvm.call @showDouble(%0) : (f64) -> ()
  %1 = llvm.intr.round(%a) : (f64) -> f64
  llvm.call @showDouble(%1) : (f64) -> ()
  %2 = llvm.intr.roundeven(%a) : (f64) -> f64
  llvm.call @showDouble(%2) : (f64) -> ()
  %3 = llvm.intr.fma(%a, %a, %b) : (f64, f64, f64) -> f64
  llvm.call @showDouble(%3) : (f64) -> ()
  %4 = llvm.frem %a, %b : f64
  llvm.call @showDouble(%4) : (f64) -> ()
  %5 = llvm.fptrunc %a : f64 to f32
  %6 = llvm.fpext %5 : f32 to f64
  llvm.call @showDouble(%6) : (f64) -> ()
  %7 = llvm.fptosi %a : f64 to i64
  llvm.call @show(%7) : (i64) -> ()
  %8 = llvm.uitofp %7 : i64 to f64
  llvm.call @showDouble(%8) : (f64) -> ()
  // A negative normal number, or a positive subnormal one.
  %9 = "llvm.intr.is.fpclass"(%a) <{bit = 136 : i32}> : (f64) -> i1
  %10 = llvm.zext %9 : i1 to i64
  llvm.call @show(%10) : (i64) -> ()
  llvm.return
}

!inner = !llvm.struct<(i8, i32, vector<3xi16>)>
!outer = !llvm.struct<packed (i8, !inner, array<2 x i24>, ptr)>

llvm.mlir.global internal constant @table(dense<[[1, 2], [3, 4]]> : tensor<2x2xi16>) : !llvm.array<2 x array<2 x i16>>
llvm.mlir.global internal constant @text("assay\00")
llvm.mlir.global internal @entry() : !llvm.struct<(i8, ptr)> {
  %0 = llvm.mlir.zero : !llvm.struct<(i8, ptr)>
  %1 = llvm.mlir.addressof @table : !llvm.ptr
  %2 = llvm.getelementptr %1[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<2 x array<2 x i16>>
  %3 = llvm.insertvalue %2, %0[1] : !llvm.struct<(i8, ptr)>
  llvm.return %3 : !llvm.struct<(i8, ptr)>
}

llvm.func @clobber(%copy: !llvm.ptr {llvm.byval = i64}) {
  %zero = llvm.mlir.zero : i64
  llvm.store %zero, %copy : i64, !llvm.ptr
  llvm.return
}

llvm.func @memory() {
  %null = llvm.mlir.zero : !llvm.ptr
  %end = llvm.getelementptr %null[1] : (!llvm.ptr) -> !llvm.ptr, !outer
  %size = llvm.ptrtoint %end : !llvm.ptr to i64
  llvm.call @show(%size) : (i64) -> ()

  %one = llvm.mlir.constant(1 : i64) : i64
  %five = llvm.mlir.constant(5 : i64) : i64
  %first = llvm.call @calloc(%one, %five) : (i64, i64) -> !llvm.ptr
  %record = llvm.call @realloc(%first, %size) : (!llvm.ptr, i64) -> !llvm.ptr
  %field = llvm.getelementptr %record[0, 1, 1] : (!llvm.ptr) -> !llvm.ptr, !outer
  %text = llvm.mlir.addressof @text : !llvm.ptr
  "llvm.intr.memcpy"(%field, %text, %five) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %next = llvm.getelementptr %field[-1] : (!llvm.ptr) -> !llvm.ptr, i16
  "llvm.intr.memmove"(%next, %field, %five) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.call @clobber(%record) : (!llvm.ptr {llvm.byval = i64}) -> ()
  %0 = llvm.load %record : !llvm.ptr -> i64
  llvm.call @show(%0) : (i64) -> ()

  // A pointer survives a trip through memory and through an integer.
  %entry = llvm.mlir.addressof @entry : !llvm.ptr
  %pair = llvm.load %entry : !llvm.ptr -> !llvm.struct<(i8, ptr)>
  %row = llvm.extractvalue %pair[1] : !llvm.struct<(i8, ptr)>
  %cell = llvm.getelementptr %record[0, 3] : (!llvm.ptr) -> !llvm.ptr, !outer
  llvm.store %row, %cell {alignment = 1} : !llvm.ptr, !llvm.ptr
  %address = llvm.load %cell {alignment = 1} : !llvm.ptr -> i64
  %two = llvm.mlir.constant(2 : index) : i64
  %moved = llvm.add %address, %two : i64
  %last = llvm.inttoptr %moved : i64 to !llvm.ptr
  %1 = llvm.load %last : !llvm.ptr -> i16
  %show = llvm.mlir.addressof @show16 : !llvm.ptr
  llvm.call %show(%1) : !llvm.ptr, (i16) -> ()
  %below = llvm.icmp "ult" %row, %last : !llvm.ptr
  %2 = llvm.zext %below : i1 to i64
  llvm.call @show(%2) : (i64) -> ()
  llvm.call @free(%record) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @main() {
  %a = llvm.mlir.constant(dense<[-32768, 32767, 0, 291]> : vector<4xi16>) : vector<4xi16>
  %b = llvm.mlir.constant(dense<[-1, 2, 9, -30000]> : vector<4xi16>) : vector<4xi16>
  %c = llvm.mlir.constant(dense<[5, -7, 300, -30000]> : vector<4xi16>) : vector<4xi16>
  llvm.call @integers(%a, %b) : (vector<4xi16>, vector<4xi16>) -> ()
  llvm.call @integers(%b, %a) : (vector<4xi16>, vector<4xi16>) -> ()
  llvm.call @integers(%c, %b) : (vector<4xi16>, vector<4xi16>) -> ()
  llvm.call @integers(%a, %c) : (vector<4xi16>, vector<4xi16>) -> ()
  %x = llvm.mlir.constant(2.5 : f64) : f64
  %y = llvm.mlir.constant(-7.1 : f64) : f64
  %z = llvm.mlir.constant(1.0e-310 : f64) : f64
  llvm.call @floats(%x, %y) : (f64, f64) -> ()
  llvm.call @floats(%y, %x) : (f64, f64) -> ()
  llvm.call @floats(%z, %y) : (f64, f64) -> ()
  llvm.call @memory() : () -> ()
  llvm.return
}
