// RUN: mlir-assay run %s | FileCheck %s
// RUN: %root/tests/native %runner_libs %s | FileCheck %s

memref.global "private" @matrix : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>
memref.global "private" @row : memref<5xi32> = dense<[10, 20, 30, 40, 50]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant -1 : i32
  %m = memref.get_global @matrix : memref<2x3xi32>
  %row = memref.get_global @row : memref<5xi32>

  // Transposed, and past the end. The mask is in the memref's order.
  // CHECK:      ( ( 2, -1 ), ( 3, 6 ), ( -1, -1 ) )
  %mask = arith.constant dense<[[true, true, true], [false, true, true]]> : vector<2x3xi1>
  %read = vector.transfer_read %m[%c0, %c1], %pad, %mask {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<2x3xi32>, vector<3x2xi32>
  vector.print %read : vector<3x2xi32>
  // CHECK-NEXT: ( ( 2, 2 ), ( 5, 5 ) )
  %spread = vector.transfer_read %m[%c0, %c1], %pad {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (i, 0)>} : memref<2x3xi32>, vector<2x2xi32>
  vector.print %spread : vector<2x2xi32>
  // CHECK-NEXT: ( ( 1, 2, 3 ), ( 4, 2, 2 ) )
  vector.transfer_write %spread, %m[%c1, %c1] : vector<2x2xi32>, memref<2x3xi32>
  %whole = vector.transfer_read %m[%c0, %c0], %pad : memref<2x3xi32>, vector<2x3xi32>
  vector.print %whole : vector<2x3xi32>

  %some = arith.constant dense<[true, false, true]> : vector<3xi1>
  %others = arith.constant dense<[7, 8, 9]> : vector<3xi32>
  // CHECK-NEXT: ( 20, 8, 40 )
  %masked = vector.maskedload %row[%c1], %some, %others : memref<5xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %masked : vector<3xi32>
  // CHECK-NEXT: ( 20, 8, 30 )
  %expanded = vector.expandload %row[%c1], %some, %others : memref<5xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %expanded : vector<3xi32>
  // A lane that is masked off may be out of bounds.
  // CHECK-NEXT: ( 50, 8, 10 )
  %places = arith.constant dense<[3, 99, -1]> : vector<3xi32>
  %gathered = vector.gather %row[%c1][%places], %some, %others : memref<5xi32>, vector<3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %gathered : vector<3xi32>
  // CHECK-NEXT: ( 9, 50, 10, 40, 7 )
  vector.scatter %row[%c1][%places], %some, %others : memref<5xi32>, vector<3xi32>, vector<3xi1>, vector<3xi32>
  vector.compressstore %row[%c1], %some, %gathered : memref<5xi32>, vector<3xi1>, vector<3xi32>
  %final = vector.load %row[%c0] : memref<5xi32>, vector<5xi32>
  vector.print %final : vector<5xi32>
  return
}
