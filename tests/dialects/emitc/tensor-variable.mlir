// C has no variable of a tensor, so a lowering that makes one is not judged.

// RUN: %exits 3 mlir-assay check %s -p convert-to-emitc | FileCheck %s
// CHECK: @f: unsupported: {{.*}}emitc.lvalue<tensor<1xi32>>
func.func @f(%n: index, %t: tensor<1xi32>) -> tensor<1xi32> {
  %r = scf.for %i = %n to %n step %n iter_args(%carried = %t) -> tensor<1xi32> {
    scf.yield %t : tensor<1xi32>
  }
  return %r : tensor<1xi32>
}
