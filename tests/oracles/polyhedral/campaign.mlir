// A campaign finds a fault that no size of its own inputs has. The tool ends
// the loop after 40 turns.

// RUN: rm -rf %t
// DEFINE: %{fuzz} = env FAULT_IN=lower-affine FAULT=s/98765/40/ \
// DEFINE:   mlir-assay fuzz --seeds %s -p lower-affine --opt %faulty_opt --cases 8
// RUN: %exits 1 %{fuzz} --smt all -o %t | FileCheck %s
// CHECK: miscompile in lower-affine
// CHECK: tensor<41xi32>

func.func @f(%m: memref<?xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %m, %c0 : memref<?xi32>
  affine.for %i = 0 to min affine_map<()[n] -> (n, 98765)>()[%n] {
    affine.store %x, %m[%i] : memref<?xi32>
  }
  return
}
