// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize{top-down=false})'
module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: i33) -> (index, index, i33, i33, i16, i64) {
    %c524287_i33 = arith.constant 524287 : i33
    %0 = math.cttz %c524287_i33 : i33
    %1 = arith.index_cast %arg0 : index to i16
    %2 = arith.bitcast %1 : i16 to bf16
    %3 = arith.andi %arg1, %arg1 : index
    %c6_i33 = arith.constant 6 : i33
    %4 = arith.minsi %0, %c6_i33 : i33
    %5 = math.cttz %4 : i33
    %6 = arith.index_castui %arg2 : index to i33
    %7 = arith.index_castui %6 : i33 to index
    %8 = arith.ori %1, %1 : i16
    %c-4294967296_i33 = arith.constant -4294967296 : i33
    %9 = math.ctpop %c-4294967296_i33 : i33
    %10 = math.absi %9 : i33
    %11 = math.ctpop %10 : i33
    %c-1_i33 = arith.constant -1 : i33
    %12 = arith.ori %0, %c-1_i33 : i33
    %13 = arith.maxui %7, %7 : index
    %14 = arith.xori %12, %11 : i33
    %c4_i16 = arith.constant 4 : i16
    %c-28821_i16 = arith.constant -28821 : i16
    %15 = arith.ori %c4_i16, %c-28821_i16 : i16
    %c-2382454737530021283 = arith.constant -2382454737530021283 : index
    %16 = arith.andi %arg2, %c-2382454737530021283 : index
    %17 = math.cttz %14 : i33
    %18 = arith.andi %arg3, %5 : i33
    %19 = arith.maxsi %18, %11 : i33
    %20 = arith.ori %15, %15 : i16
    %21 = arith.bitcast %2 : bf16 to i16
    %22 = arith.extui %21 : i16 to i64
    %23 = arith.index_castui %3 : index to i64
    %c33_i64 = arith.constant 33 : i64
    %24 = arith.muli %22, %c33_i64 : i64
    %25 = arith.addi %24, %23 : i64
    %26 = arith.extui %8 : i16 to i64
    %c33_i64_0 = arith.constant 33 : i64
    %27 = arith.muli %25, %c33_i64_0 : i64
    %28 = arith.addi %27, %26 : i64
    return %13, %16, %17, %19, %20, %28 : index, index, i33, i33, i16, i64
  }
}
