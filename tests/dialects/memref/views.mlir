// Views of memrefs, against native execution.

// RUN: mlir-assay run %s > %t.ours
// RUN: %root/tests/native %runner_libs %s > %t.native
// RUN: diff %t.native %t.ours

!any = memref<?x?xi32, strided<[?, ?], offset: ?>>
memref.global "private" constant @table : memref<3x4xi32> =
    dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]>

func.func private @show(%m: !any) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = memref.dim %m, %c0 : !any
  %columns = memref.dim %m, %c1 : !any
  scf.for %i = %c0 to %rows step %c1 {
    scf.for %j = %c0 to %columns step %c1 {
      %v = memref.load %m[%i, %j] : !any
      vector.print %v : i32
    }
  }
  return
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %table = memref.get_global @table : memref<3x4xi32>
  %m = memref.alloc() : memref<3x4xi32>
  memref.copy %table, %m : memref<3x4xi32> to memref<3x4xi32>
  %hundred = arith.constant 100 : i32
  %old = memref.atomic_rmw addi %hundred, %m[%c1, %c1] : (i32, memref<3x4xi32>) -> i32
  vector.print %old : i32

  %slice = memref.subview %m[1, 1] [2, 2] [1, 2]
      : memref<3x4xi32> to memref<2x2xi32, strided<[4, 2], offset: 5>>
  %turned = memref.transpose %slice (i, j) -> (j, i)
      : memref<2x2xi32, strided<[4, 2], offset: 5>> to memref<2x2xi32, strided<[2, 4], offset: 5>>
  %0 = memref.cast %turned : memref<2x2xi32, strided<[2, 4], offset: 5>> to !any
  call @show(%0) : (!any) -> ()

  %flat = memref.collapse_shape %m [[0, 1]] : memref<3x4xi32> into memref<12xi32>
  %odd = memref.subview %flat[1] [6] [2] : memref<12xi32> to memref<6xi32, strided<[2], offset: 1>>
  %pairs = memref.expand_shape %odd [[0, 1]] output_shape [3, 2]
      : memref<6xi32, strided<[2], offset: 1>> into memref<3x2xi32, strided<[4, 2], offset: 1>>
  %1 = memref.cast %pairs : memref<3x2xi32, strided<[4, 2], offset: 1>> to !any
  call @show(%1) : (!any) -> ()

  // The offset counts from the allocation, not from the view.
  %2 = memref.reinterpret_cast %odd to offset: [%c4], sizes: [%c1, %c4], strides: [%c4, %c1]
      : memref<6xi32, strided<[2], offset: 1>> to !any
  call @show(%2) : (!any) -> ()

  %bytes = memref.alloca() {alignment = 4} : memref<8xi8>
  %word = memref.view %bytes[%c4][] : memref<8xi8> to memref<i32>
  memref.store %hundred, %word[] : memref<i32>
  %byte = memref.load %bytes[%c4] : memref<8xi8>
  vector.print %byte : i8
  memref.dealloc %m : memref<3x4xi32>
  return
}
