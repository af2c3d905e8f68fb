// A layout without strides is judged where it keeps the elements apart.

// RUN: mlir-assay check %s -p normalize-memrefs | FileCheck %s

#tiled = affine_map<(i) -> (i floordiv 4, i mod 4)>

// CHECK: @tiled: {{proved|bounded}}
func.func @tiled(%x: i32, %y: i32) -> i32 {
  %m = memref.alloc() : memref<8xi32, #tiled>
  affine.store %x, %m[1] : memref<8xi32, #tiled>
  affine.store %y, %m[5] : memref<8xi32, #tiled>
  %r = affine.load %m[1] : memref<8xi32, #tiled>
  return %r : i32
}

#folded = affine_map<(i) -> (i mod 4)>

// CHECK: @folded: unsupported
func.func @folded(%x: i32, %y: i32) -> i32 {
  %m = memref.alloc() : memref<8xi32, #folded>
  affine.store %x, %m[1] : memref<8xi32, #folded>
  affine.store %y, %m[5] : memref<8xi32, #folded>
  %r = affine.load %m[1] : memref<8xi32, #folded>
  return %r : i32
}

#swapped = affine_map<(i, j) -> (j, i)>

// The new type has the old shape, and the elements in another order.
// CHECK: @swapped: unsupported{{.*}}signature
func.func @swapped(%m: memref<2x2xi32, #swapped>) -> i32 {
  %r = affine.load %m[0, 1] : memref<2x2xi32, #swapped>
  return %r : i32
}
