// TOSA defines `reduce_any` and `reduce_all` on booleans alone.

// RUN: %exits 3 mlir-assay check %s -p tosa-layerwise-constant-fold | FileCheck %s
// CHECK: @any: unsupported: a TOSA op on these types
func.func @any() -> tensor<1xi32> {
  %x = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %r = tosa.reduce_any %x {axis = 0 : i32} : (tensor<2xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}
