// RUN: mlir-opt %s --pass-pipeline='builtin.module(mem2reg)'
"builtin.module"() ({
  "llvm.mlir.global"() <{addr_space = 0 : i32, alignment = 32 : i64, global_type = !llvm.array<96 x i8>, linkage = #llvm.linkage<external>, sym_name = "buffer", value = "!(/6=DKRY`gnu#*18?FMT[bipw%,3:AHOV]dkry'.5<CJQX_fmt\22)07>ELSZahov$+29@GNU\\cjqx&-4;BIPW^els!(/6=DK", visibility_ = 0 : i64}> ({
  }) : () -> ()
  "llvm.func"() <{CConv = #llvm.cconv<ccc>, function_type = !llvm.func<struct<(vector<1xi8>, i32)> (i32, i8)>, linkage = #llvm.linkage<external>, sym_name = "f", visibility_ = 0 : i64}> ({
  ^bb0(%arg0: i32, %arg1: i8):
    %0 = "llvm.mlir.constant"() <{value = 1 : i64}> : () -> i64
    %1 = "llvm.alloca"(%0) <{elem_type = i32}> : (i64) -> !llvm.ptr
    "llvm.store"(%arg0, %1) <{ordering = 0 : i64}> : (i32, !llvm.ptr) -> ()
    %2 = "llvm.mlir.constant"() <{value = 1 : i64}> : () -> i64
    %3 = "llvm.alloca"(%2) <{alignment = 16 : i64, elem_type = vector<1xi8>}> : (i64) -> !llvm.ptr
    "llvm.intr.memset.inline"(%3, %arg1) <{isVolatile = false, len = 1 : i32}> : (!llvm.ptr, i8) -> ()
    %4 = "llvm.load"(%1) <{ordering = 0 : i64}> : (!llvm.ptr) -> i32
    %5 = "llvm.sub"(%arg0, %4) <{overflowFlags = 0 : i32}> : (i32, i32) -> i32
    "llvm.store"(%5, %1) <{ordering = 0 : i64}> : (i32, !llvm.ptr) -> ()
    %6 = "llvm.mlir.constant"() <{value = 1 : i64}> : () -> i64
    %7 = "llvm.alloca"(%6) <{alignment = 2 : i64, elem_type = !llvm.ptr}> : (i64) -> !llvm.ptr
    "llvm.store"(%1, %7) <{alignment = 2 : i64, ordering = 0 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
    %8 = "llvm.load"(%7) <{alignment = 2 : i64, ordering = 0 : i64}> : (!llvm.ptr) -> !llvm.ptr
    %9 = "llvm.mlir.addressof"() <{global_name = @buffer}> : () -> !llvm.ptr
    %10 = "llvm.getelementptr"(%9) <{elem_type = !llvm.array<96 x i8>, noWrapFlags = 2 : i32, rawConstantIndices = array<i32: 0, 54>}> : (!llvm.ptr) -> !llvm.ptr
    "llvm.intr.memcpy.inline"(%1, %10) <{isVolatile = false, len = 4 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
    %11 = "llvm.load"(%3) <{ordering = 0 : i64}> : (!llvm.ptr) -> vector<1xi8>
    %12 = "llvm.load"(%1) <{ordering = 0 : i64}> : (!llvm.ptr) -> i32
    %13 = "llvm.mlir.poison"() : () -> !llvm.struct<(vector<1xi8>, i32)>
    %14 = "llvm.insertvalue"(%13, %11) <{position = array<i64: 0>}> : (!llvm.struct<(vector<1xi8>, i32)>, vector<1xi8>) -> !llvm.struct<(vector<1xi8>, i32)>
    %15 = "llvm.insertvalue"(%14, %12) <{position = array<i64: 1>}> : (!llvm.struct<(vector<1xi8>, i32)>, i32) -> !llvm.struct<(vector<1xi8>, i32)>
    "llvm.return"(%15) : (!llvm.struct<(vector<1xi8>, i32)>) -> ()
  }) : () -> ()
}) : () -> ()
