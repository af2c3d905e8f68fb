// Whether two buffers have one address is compared like any other value, so
// the alias checks of a lowered deallocation are judged.

// RUN: split-file %s %t
// RUN: mlir-assay check %t/dealloc.mlir -p bufferization-lower-deallocations --entry owned | FileCheck %s --check-prefix=LOWERED
// LOWERED: @owned: {{proved|bounded}}
// LOWERED-NOT: not compared

// RUN: %exits 1 mlir-assay compare %t/source.mlir %t/target.mlir | FileCheck %s
// CHECK: @aliases: miscompile
// CHECK: @frees: miscompile
// CHECK: double free
// CHECK: @lowBits: inconclusive: {{.*}}depends on the address

//--- dealloc.mlir
func.func @owned(%c: i1, %d: i1) -> i1 {
  %a = memref.alloc() : memref<i32>
  %b = memref.alloc() : memref<i32>
  %kept = arith.select %c, %a, %b : memref<i32>
  %r = bufferization.dealloc (%a, %b : memref<i32>, memref<i32>) if (%d, %c) retain (%kept : memref<i32>)
  return %r : i1
}

//--- source.mlir
func.func @aliases(%c: i1) -> i1 {
  return %c : i1
}
func.func @frees(%c: i1) {
  return
}
func.func @lowBits() -> i1 {
  %a = memref.alloc() : memref<i32>
  %b = memref.alloc() : memref<i32>
  %x = memref.extract_aligned_pointer_as_index %a : memref<i32> -> index
  %y = memref.extract_aligned_pointer_as_index %b : memref<i32> -> index
  %page = arith.constant 4096 : index
  %u = arith.remui %x, %page : index
  %v = arith.remui %y, %page : index
  %same = arith.cmpi eq, %u, %v : index
  return %same : i1
}

//--- target.mlir
func.func @aliases(%c: i1) -> i1 {
  %a = memref.alloc() : memref<i32>
  %b = memref.alloc() : memref<i32>
  %chosen = arith.select %c, %a, %b : memref<i32>
  %x = memref.extract_aligned_pointer_as_index %b : memref<i32> -> index
  %y = memref.extract_aligned_pointer_as_index %chosen : memref<i32> -> index
  %same = arith.cmpi eq, %x, %y : index
  return %same : i1
}
func.func @frees(%c: i1) {
  %a = memref.alloc() : memref<i32>
  %b = memref.alloc() : memref<i32>
  %chosen = arith.select %c, %a, %b : memref<i32>
  %x = memref.extract_aligned_pointer_as_index %b : memref<i32> -> index
  %y = memref.extract_aligned_pointer_as_index %chosen : memref<i32> -> index
  %differ = arith.cmpi ne, %x, %y : index
  scf.if %differ { memref.dealloc %chosen : memref<i32> }
  memref.dealloc %a : memref<i32>
  return
}
// The source may give either answer.
func.func @lowBits() -> i1 {
  %false = arith.constant false
  return %false : i1
}
