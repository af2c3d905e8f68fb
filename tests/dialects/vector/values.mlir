// RUN: mlir-assay run %s | FileCheck %s
// RUN: %root/tests/native %runner_libs %s | FileCheck %s

func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %pair = arith.constant dense<[10, 20]> : vector<2xi32>

  // CHECK:      ( ( 1, 4 ), ( 2, 5 ), ( 3, 6 ) )
  %t = vector.transpose %m, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  vector.print %t : vector<3x2xi32>
  // CHECK-NEXT: ( ( 10, 10, 10 ), ( 20, 20, 20 ) )
  %column = vector.shape_cast %pair : vector<2xi32> to vector<2x1xi32>
  %wide = vector.broadcast %column : vector<2x1xi32> to vector<2x3xi32>
  vector.print %wide : vector<2x3xi32>
  // CHECK-NEXT: ( ( 1, 2, 3 ), ( 4, 10, 20 ) )
  %inserted = vector.insert_strided_slice %pair, %m {offsets = [1, 1], strides = [1]} : vector<2xi32> into vector<2x3xi32>
  vector.print %inserted : vector<2x3xi32>
  // CHECK-NEXT: ( ( 2, 3 ), ( 5, 6 ) )
  %right = vector.extract_strided_slice %m {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : vector<2x3xi32> to vector<2x2xi32>
  vector.print %right : vector<2x2xi32>
  // CHECK-NEXT: ( 6, 20, 20, 10 )
  %six = vector.extract %m[1, %c2] : i32 from vector<2x3xi32>
  %changed = vector.insert %six, %pair[%c1] : i32 into vector<2xi32>
  %shuffled = vector.shuffle %changed, %pair [1, 3] : vector<2xi32>, vector<2xi32>
  %swapped = vector.shuffle %pair, %pair [1, 0] : vector<2xi32>, vector<2xi32>
  %woven = vector.interleave %shuffled, %swapped : vector<2xi32> -> vector<4xi32>
  vector.print %woven : vector<4xi32>
  // CHECK-NEXT: ( 10, 0, 20, 0 )
  %halves = vector.bitcast %pair : vector<2xi32> to vector<4xi16>
  vector.print %halves : vector<4xi16>
  // CHECK-NEXT: ( ( 1, 1, 0 ), ( 0, 0, 0 ) )
  %mask = vector.create_mask %c1, %c2 : vector<2x3xi1>
  vector.print %mask : vector<2x3xi1>

  // CHECK-NEXT: ( 13, 20 )
  %sums = vector.mask %mask { vector.multi_reduction <add>, %m, %pair [1] : vector<2x3xi32> to vector<2xi32> } : vector<2x3xi1> -> vector<2xi32>
  vector.print %sums : vector<2xi32>
  // CHECK-NEXT: 1200
  %product = vector.reduction <mul>, %pair, %six : vector<2xi32> into i32
  vector.print %product : i32
  // CHECK-NEXT: ( ( 16, 35 ), ( 37, 83 ) )
  %contracted = vector.contract {
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      %m, %t, %right : vector<2x3xi32>, vector<3x2xi32> into vector<2x2xi32>
  vector.print %contracted : vector<2x2xi32>
  // CHECK-NEXT: ( ( 202, 103 ), ( 405, 206 ) )
  %outer = vector.outerproduct %pair, %swapped, %right : vector<2xi32>, vector<2xi32>
  vector.print %outer : vector<2x2xi32>
  return
}
