// RUN: mlir-assay run %s | FileCheck %s

func.func @main() -> (tensor<5xindex>, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %start = arith.constant dense<[10, 20, 30, 40, 50]> : tensor<5xindex>

  // The threads -3 and -1 update their own elements, and leave the others.
  // CHECK: dense<[10, 17, 30, 39, 50]>
  %updated = scf.forall (%i) = (-3) to (0) step (2) shared_outs(%out = %start) -> tensor<5xindex> {
    %place = affine.apply affine_map<(i) -> (i + 4)>(%i)
    %old = tensor.extract %out[%place] : tensor<5xindex>
    %sum = arith.addi %old, %i : index
    %new = tensor.from_elements %sum : tensor<index>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %out[%place] [1] [1] : tensor<index> into tensor<5xindex>
    }
  }

  // A buffer of one iteration, and an atomic update, do not race.
  // CHECK-NEXT: 61 : index
  // CHECK-NEXT: 9 : i
  %counter = memref.alloca() : memref<i64>
  %zero = arith.constant 0 : i64
  memref.store %zero, %counter[] : memref<i64>
  %total = scf.parallel (%i) = (%c0) to (%c3) step (%c1) init (%c1) -> index {
    %own = memref.alloc() : memref<index>
    %x = tensor.extract %start[%i] : tensor<5xindex>
    memref.store %x, %own[] : memref<index>
    %y = memref.load %own[] : memref<index>
    memref.dealloc %own : memref<index>
    %three = arith.constant 3 : i64
    memref.atomic_rmw addi %three, %counter[] : (i64, memref<i64>) -> i64
    scf.reduce(%y : index) {
    ^bb0(%a: index, %b: index):
      %sum = arith.addi %a, %b : index
      scf.reduce.return %sum : index
    }
  }
  %count = memref.load %counter[] : memref<i64>
  %asIndex = arith.index_cast %count : i64 to index
  return %updated, %total, %asIndex : tensor<5xindex>, index, index
}
