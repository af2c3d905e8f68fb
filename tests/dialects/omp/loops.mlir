// RUN: mlir-opt %s -convert-scf-to-openmp -o %t.mlir
// RUN: FileCheck %s --check-prefix OMP < %t.mlir
// RUN: mlir-assay run %t.mlir --entry main | FileCheck %s
// RUN: %if openmp %{ %root/tests/native %runner_libs,%openmp %t.mlir -canonicalize | FileCheck %s %}
// RUN: %exits 3 mlir-assay run %t.mlir --entry race --arg 0 2>&1 | FileCheck %s --check-prefix RACE

// OMP: omp.wsloop reduction
// CHECK: 135
func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  %start = arith.constant 100 : i32
  %sum = scf.parallel (%i) = (%c1) to (%c7) step (%c2) init (%start) -> i32 {
    %x = arith.index_cast %i : index to i32
    %square = arith.muli %x, %x : i32
    scf.reduce(%square : i32) {
    ^bb0(%a: i32, %b: i32):
      %r = arith.addi %a, %b : i32
      scf.reduce.return %r : i32
    }
  }
  vector.print %sum : i32
  return
}

// RACE: undefined: data race
func.func @race(%m: memref<index>) {
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  scf.parallel (%i) = (%c1) to (%c7) step (%c1) {
    memref.store %i, %m[] : memref<index>
  }
  return
}
