// RUN: mlir-assay run %s | FileCheck %s
// RUN: %root/tests/native %runner_libs %s | FileCheck %s

func.func @main() {
  %c3 = arith.constant 3 : index
  %c10 = arith.constant 10 : index
  %minus7 = arith.constant -7 : index

  // Division rounds down or up, and a remainder is never negative.
  // CHECK:      ( -3, -2, 2, -7, 3 )
  %floor = affine.apply affine_map<(x) -> (x floordiv 3)>(%minus7)
  %ceil = affine.apply affine_map<(x)[n] -> (x ceildiv n)>(%minus7)[%c3]
  %mod = affine.apply affine_map<(x) -> (x mod 3)>(%minus7)
  %min = affine.min affine_map<(x)[n] -> (x, n, 0)>(%minus7)[%c3]
  %max = affine.max affine_map<(x)[n] -> (x, n, 0)>(%minus7)[%c3]
  %all = vector.from_elements %floor, %ceil, %mod, %min, %max : vector<5xindex>
  %signed = arith.index_cast %all : vector<5xindex> to vector<5xi64>
  vector.print %signed : vector<5xi64>

  // CHECK-NEXT: ( 1, 1, 1, 34 )
  %digits:3 = affine.delinearize_index %c10 into (2, %c3) : index, index, index
  %linear = affine.linearize_index [%digits#0, %digits#1, %digits#2] by (10, %c3) : index
  %indices = vector.from_elements %digits#0, %digits#1, %digits#2, %linear : vector<4xindex>
  vector.print %indices : vector<4xindex>

  // The loop visits 3, 5 and 7.
  // CHECK-NEXT: 10
  %buffer = memref.alloca() : memref<4xindex>
  affine.store %c10, %buffer[0] : memref<4xindex>
  %sum = affine.for %i = max affine_map<()[n] -> (n, 1)>()[%c3] to min affine_map<()[n] -> (n, 9)>()[%c10] step 2
      iter_args(%soFar = %c10) -> index {
    affine.store %i, %buffer[%i floordiv 2] : memref<4xindex>
    %next = affine.if affine_set<(i) : (i - 5 == 0)>(%i) -> index {
      %twice = arith.addi %i, %i : index
      %less = arith.subi %soFar, %twice : index
      affine.yield %less : index
    } else {
      %more = arith.addi %soFar, %i : index
      affine.yield %more : index
    }
    affine.yield %next : index
  }
  vector.print %sum : index
  // CHECK-NEXT: ( 3, 5, 7 )
  %visited = affine.vector_load %buffer[1] : memref<4xindex>, vector<3xindex>
  vector.print %visited : vector<3xindex>

  // CHECK-NEXT: 25
  // CHECK-NEXT: 15
  %total, %bits = affine.parallel (%i, %j) = (0, 0) to (2, min(2, symbol(%c3))) reduce ("addi", "ori") -> (i64, i64) {
    %element = affine.load %buffer[2 * %i + %j] : memref<4xindex>
    %value = arith.index_cast %element : index to i64
    affine.yield %value, %value : i64, i64
  }
  vector.print %total : i64
  vector.print %bits : i64
  // CHECK-NEXT: -inf
  %none = affine.parallel (%i) = (0) to (symbol(%minus7)) reduce ("maximumf") -> f32 {
    %one = arith.constant 1.0 : f32
    affine.yield %one : f32
  }
  vector.print %none : f32
  return
}
