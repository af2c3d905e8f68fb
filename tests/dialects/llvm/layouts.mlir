// The module's data layout decides where bytes lie.

// RUN: split-file %s %t
// RUN: mlir-assay run %t/big.mlir | FileCheck %s --check-prefix=BIG
// RUN: mlir-assay run %t/narrow.mlir | FileCheck %s --check-prefix=NARROW

// BIG: 1 : i8
// BIG: 258 : i16
// BIG: 10 : i8
// BIG: 84281096 : i32

// NARROW: 12 : i64
// NARROW: 42 : i32

//--- big.mlir
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {
  llvm.mlir.global internal @bytes(dense<[1286, 1800]> : vector<2xi16>) : vector<2xi16>
  func.func @main() -> (i8, i16, i8, i32) {
    %one = llvm.mlir.constant(1 : i32) : i32
    %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
    %word = llvm.mlir.constant(0x01020304 : i32) : i32
    llvm.store %word, %slot : i32, !llvm.ptr
    %first = llvm.load %slot : !llvm.ptr -> i8
    %lanes = llvm.mlir.constant(dense<[1, 2]> : vector<2xi8>) : vector<2xi8>
    %joined = llvm.bitcast %lanes : vector<2xi8> to i16
    %odd = llvm.mlir.constant(0x70A : i12) : i12
    llvm.store %odd, %slot : i12, !llvm.ptr
    %second = llvm.getelementptr %slot[1] : (!llvm.ptr) -> !llvm.ptr, i8
    %low = llvm.load %second : !llvm.ptr -> i8
    %global = llvm.mlir.addressof @bytes : !llvm.ptr
    %whole = llvm.load %global : !llvm.ptr -> i32
    return %first, %joined, %low, %whole : i8, i16, i8, i32
  }
}

//--- narrow.mlir
module attributes {llvm.data_layout = "e-p:32:32"} {
  func.func @main() -> (i64, i32) {
    %null = llvm.mlir.zero : !llvm.ptr
    %end = llvm.getelementptr %null[3] : (!llvm.ptr) -> !llvm.ptr, !llvm.ptr
    %size = llvm.ptrtoint %end : !llvm.ptr to i64
    %two = llvm.mlir.constant(2 : i32) : i32
    %slot = llvm.alloca %two x i32 : (i32) -> !llvm.ptr
    %next = llvm.getelementptr %slot[1] : (!llvm.ptr) -> !llvm.ptr, i32
    %answer = llvm.mlir.constant(42 : i32) : i32
    llvm.store %answer, %next : i32, !llvm.ptr
    llvm.store %next, %slot : !llvm.ptr, !llvm.ptr
    %again = llvm.load %slot : !llvm.ptr -> !llvm.ptr
    %found = llvm.load %again : !llvm.ptr -> i32
    return %size, %found : i64, i32
  }
}
