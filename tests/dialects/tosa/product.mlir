// `tosa.apply_scale` takes all that `tosa.mul` does.
// RUN: mlir-assay check %s -p tosa-to-linalg | FileCheck %s

// CHECK: @f: {{proved|bounded|tested}}
func.func @f(%x: tensor<1xi32>, %y: tensor<1xi32>) -> tensor<1xi32> {
  %shift = "tosa.const"() {values = dense<1> : tensor<1xi8>} : () -> tensor<1xi8>
  %r = tosa.mul %x, %y, %shift : (tensor<1xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}
