// Ops that verify, on types for which TOSA does not define them.

// RUN: %exits 3 mlir-assay check %s -p tosa-layerwise-constant-fold,tosa-to-linalg | FileCheck %s

// CHECK: @any: unsupported: a TOSA op on these types
func.func @any() -> tensor<1xi32> {
  %x = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %r = tosa.reduce_any %x {axis = 0 : i32} : (tensor<2xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// CHECK: @unsigned_word: unsupported: this form of tosa.rescale
func.func @unsigned_word(%x: tensor<1xi32>) -> tensor<1xi32> {
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %shift = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.rescale %x, %zero, %shift, %zero, %zero {input_unsigned = false, output_unsigned = true, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true}
      : (tensor<1xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}
