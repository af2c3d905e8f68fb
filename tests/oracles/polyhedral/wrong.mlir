// A fault in a late tile is found at the smallest sizes that have it.

// RUN: split-file %s %t && cd %t
// DEFINE: %{compare} = mlir-assay compare source.mlir changed.mlir --distinct-arguments
// RUN: cp target.mlir changed.mlir && %{compare} | FileCheck %s --check-prefix=RIGHT
// RIGHT: @f: proved

// RUN: sed 's/(i)\[n\] -> (i + 48, n)/(i)[n] -> (i + 48, n, 200)/' target.mlir > changed.mlir
// RUN: %exits 1 %{compare} | FileCheck %s --check-prefix=END
// END: tensor<201xi32>
// END: differs: argument 1 at [200]

// RUN: sed 's/load %a\[%j\]/load %a[%j mod 144]/' target.mlir > changed.mlir
// RUN: %exits 1 %{compare} | FileCheck %s --check-prefix=WRAP
// WRAP: differs: argument 1 at [144]

// RUN: sed 's/(i)\[n\] -> (i + 48, n)/(i)[n] -> (i + 48, n + i floordiv 96)/' target.mlir > changed.mlir
// RUN: %exits 1 %{compare} | FileCheck %s --check-prefix=BEYOND
// BEYOND: differs: index out of bounds

// Tiles that overlap add twice.
// RUN: sed 's/(i)\[n\] -> (i + 48, n)/(i)[n] -> (i + 49, n)/' target.mlir > changed.mlir
// RUN: %exits 1 %{compare} | FileCheck %s --check-prefix=TWICE
// TWICE: differs: argument 1 at [48]

//--- source.mlir
func.func @f(%a: memref<?xi32>, %b: memref<?xi32>) {
  linalg.add ins(%a, %b : memref<?xi32>, memref<?xi32>) outs(%b : memref<?xi32>)
  return
}

//--- target.mlir
func.func @f(%a: memref<?xi32>, %b: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %a, %c0 : memref<?xi32>
  affine.for %i = 0 to %n step 48 {
    affine.for %j = affine_map<(i) -> (i)>(%i) to min affine_map<(i)[n] -> (i + 48, n)>(%i)[%n] {
      %x = affine.load %a[%j] : memref<?xi32>
      %y = affine.load %b[%j] : memref<?xi32>
      %sum = arith.addi %x, %y : i32
      affine.store %sum, %b[%j] : memref<?xi32>
    }
  }
  return
}
