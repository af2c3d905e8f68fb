// RUN: mlir-opt %s --pass-pipeline='builtin.module(mem2reg)'
#di_file = #llvm.di_file<"f.c" in "">
#di_local_variable = #llvm.di_local_variable<scope = #di_file, name = "x", file = #di_file, line = 1>
module {
  func.func @f(%arg0: i32, %arg1: i32, %arg2: i32, %arg3: i1) -> (i32, i32, i64, i32, i8) {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.alloca %0 x !llvm.struct<(i32, i32, i8)> : (i32) -> !llvm.ptr
    llvm.intr.dbg.declare #di_local_variable = %1 : !llvm.ptr
    %2 = llvm.mlir.constant(6 : i8) : i8
    %3 = llvm.mlir.undef : !llvm.struct<(i32, i32, i8)>
    %4 = llvm.insertvalue %arg0, %3[0] : !llvm.struct<(i32, i32, i8)> 
    %5 = llvm.insertvalue %arg0, %4[1] : !llvm.struct<(i32, i32, i8)> 
    %6 = llvm.insertvalue %2, %5[2] : !llvm.struct<(i32, i32, i8)> 
    llvm.store %6, %1 {alignment = 4 : i64} : !llvm.struct<(i32, i32, i8)>, !llvm.ptr
    %7 = llvm.mlir.constant(1 : i32) : i32
    %8 = llvm.alloca %7 x i32 : (i32) -> !llvm.ptr
    llvm.intr.dbg.declare #di_local_variable = %8 : !llvm.ptr
    llvm.store %arg0, %8 {alignment = 4 : i64} : i32, !llvm.ptr
    %9 = llvm.load %1 : !llvm.ptr -> !llvm.struct<(i32, i32, i8)>
    %10 = llvm.extractvalue %9[0] : !llvm.struct<(i32, i32, i8)> 
    %11 = llvm.extractvalue %9[1] : !llvm.struct<(i32, i32, i8)> 
    %12 = llvm.extractvalue %9[2] : !llvm.struct<(i32, i32, i8)> 
    llvm.store %9, %1 : !llvm.struct<(i32, i32, i8)>, !llvm.ptr
    %13 = llvm.mlir.constant(-2147483647 : i32) : i32
    %14 = llvm.mlir.zero : !llvm.struct<(i32, i32, i8)>
    %15 = llvm.insertvalue %13, %14[0] : !llvm.struct<(i32, i32, i8)> 
    %16 = llvm.insertvalue %11, %15[1] : !llvm.struct<(i32, i32, i8)> 
    %17 = llvm.insertvalue %12, %16[2] : !llvm.struct<(i32, i32, i8)> 
    llvm.store %17, %1 : !llvm.struct<(i32, i32, i8)>, !llvm.ptr
    %18 = llvm.load %8 : !llvm.ptr -> i32
    %19 = llvm.icmp "sle" %arg0, %18 : i32
    %20 = llvm.mlir.constant(8 : i32) : i32
    %21 = llvm.select %19, %18, %20 : i1, i32
    %22 = llvm.load %8 : !llvm.ptr -> i32
    %23 = llvm.mlir.constant(1 : i64) : i64
    %24 = llvm.mlir.constant(1 : i8) : i8
    llvm.cond_br %arg3, ^bb3(%23, %24 : i64, i8), ^bb1(%23, %24 : i64, i8)
  ^bb1(%25: i64, %26: i8):  // pred: ^bb0
    %27 = llvm.load %1 : !llvm.ptr -> !llvm.struct<(i32, i32, i8)>
    %28 = llvm.extractvalue %27[0] : !llvm.struct<(i32, i32, i8)> 
    %29 = llvm.extractvalue %27[1] : !llvm.struct<(i32, i32, i8)> 
    %30 = llvm.extractvalue %27[2] : !llvm.struct<(i32, i32, i8)> 
    %31 = llvm.load %8 : !llvm.ptr -> i32
    %32 = llvm.icmp "ult" %21, %11 : i32
    %33 = llvm.zext %30 : i8 to i64
    %34 = llvm.mlir.constant(33 : i64) : i64
    %35 = llvm.mul %25, %34 : i64
    %36 = llvm.add %35, %33 : i64
    llvm.cond_br %32, ^bb8(%arg1, %31, %36 : i32, i32, i64), ^bb2(%36, %26 : i64, i8)
  ^bb2(%37: i64, %38: i8):  // 3 preds: ^bb1, ^bb2, ^bb5
    %39 = llvm.mlir.constant(0 : i8) : i8
    %40 = llvm.icmp "ne" %38, %39 : i8
    %41 = llvm.mlir.constant(1 : i8) : i8
    %42 = llvm.sub %38, %41 : i8
    %43 = llvm.icmp "sle" %arg0, %arg2 : i32
    %44 = llvm.and %40, %43 : i1
    llvm.cond_br %44, ^bb2(%37, %42 : i64, i8), ^bb5(%37, %38 : i64, i8)
  ^bb3(%45: i64, %46: i8):  // pred: ^bb0
    llvm.br ^bb4(%45, %46 : i64, i8)
  ^bb4(%47: i64, %48: i8):  // pred: ^bb3
    llvm.br ^bb8(%arg1, %21, %47 : i32, i32, i64)
  ^bb5(%49: i64, %50: i8):  // pred: ^bb2
    %51 = llvm.mlir.constant(0 : i8) : i8
    %52 = llvm.icmp "ne" %50, %51 : i8
    %53 = llvm.mlir.constant(1 : i8) : i8
    %54 = llvm.sub %50, %53 : i8
    %55 = llvm.icmp "uge" %21, %31 : i32
    %56 = llvm.and %52, %55 : i1
    llvm.cond_br %56, ^bb2(%49, %54 : i64, i8), ^bb6(%22, %22, %49, %50 : i32, i32, i64, i8)
  ^bb6(%57: i32, %58: i32, %59: i64, %60: i8):  // pred: ^bb5
    %61 = llvm.icmp "ule" %29, %arg1 : i32
    %62 = llvm.zext %57 : i32 to i64
    %63 = llvm.mlir.constant(33 : i64) : i64
    %64 = llvm.mul %59, %63 : i64
    %65 = llvm.add %64, %62 : i64
    llvm.cond_br %61, ^bb7(%65, %60 : i64, i8), ^bb8(%28, %10, %65 : i32, i32, i64)
  ^bb7(%66: i64, %67: i8):  // pred: ^bb6
    %68 = llvm.mlir.constant(0 : i64) : i64
    llvm.switch %68 : i64, ^bb8(%58, %21, %66 : i32, i32, i64) [
    ]
  ^bb8(%69: i32, %70: i32, %71: i64):  // 4 preds: ^bb1, ^bb4, ^bb6, ^bb7
    %72 = llvm.load %8 : !llvm.ptr -> i32
    %73 = llvm.load %1 : !llvm.ptr -> !llvm.struct<(i32, i32, i8)>
    %74 = llvm.extractvalue %73[2] : !llvm.struct<(i32, i32, i8)> 
    return %69, %70, %71, %72, %74 : i32, i32, i64, i32, i8
  }
}
