// A memref keeps only one of its descriptor's pointers. An input on which they
// have nothing to do with each other is no memref, and says nothing.

// RUN: mlir-assay check %s -p reconcile-unrealized-casts | FileCheck %s
// CHECK: @arguments: {{bounded|tested}}
// CHECK: @buffer: proved

!descriptor = !llvm.struct<(ptr, ptr, i64)>

func.func @arguments(%given: !descriptor) -> !descriptor {
  %0 = builtin.unrealized_conversion_cast %given : !descriptor to memref<i32>
  %1 = builtin.unrealized_conversion_cast %0 : memref<i32> to !descriptor
  return %1 : !descriptor
}

func.func @buffer(%given: memref<i32>) -> i32 {
  %0 = builtin.unrealized_conversion_cast %given : memref<i32> to !descriptor
  %1 = builtin.unrealized_conversion_cast %0 : !descriptor to memref<i32>
  %2 = memref.load %1[] : memref<i32>
  return %2 : i32
}
