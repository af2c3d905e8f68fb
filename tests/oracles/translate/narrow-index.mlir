// Under a layout with a narrow index, only code without indices is judged.

// RUN: mlir-assay check %s -p 'convert-to-llvm{dynamic=true}' | FileCheck %s

module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32>} {
  // CHECK: @truncates: unsupported: an index of 32 bits
  func.func @truncates(%x: i64) -> i64 {
    %i = arith.index_cast %x : i64 to index
    %r = arith.index_cast %i : index to i64
    return %r : i64
  }

  // CHECK: @integers: proved
  func.func @integers(%x: i64) -> i64 {
    %r = arith.muli %x, %x : i64
    return %r : i64
  }
}
