// A default that the printer leaves out is no fault, even where another op reads
// back in a simpler form.

// RUN: mlir-assay check %s -p cse --structure --smt off | FileCheck %s
// CHECK: total: 1 unchanged

func.func @f(%m: memref<8xi32>, %i: index) -> (i32, i32) {
  %a = "memref.load"(%m, %i) <{nontemporal = false}> : (memref<8xi32>, index) -> i32
  %b = "affine.load"(%m, %i, %i) <{map = affine_map<(d0, d1) -> (d0 + d1)>}>
      : (memref<8xi32>, index, index) -> i32
  return %a, %b : i32, i32
}
