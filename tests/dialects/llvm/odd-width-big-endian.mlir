// A load of 12 bits that were stored as another type may give anything, in
// either byte order.

// RUN: mlir-assay check %s -p mem2reg | FileCheck %s
// CHECK: @f: {{proved|tested}}

module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {
  func.func @f(%x: i32) -> i12 {
    %one = llvm.mlir.constant(1 : i32) : i32
    %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
    llvm.store %x, %slot : i32, !llvm.ptr
    %r = llvm.load %slot : !llvm.ptr -> i12
    return %r : i12
  }
}
