// The body of a named op is not printed. Cutting its ops would add arguments to
// the function for ever, and never change the op.

// RUN: %exits 1 mlir-assay reduce %s -p 'misbehave{how=contract op=linalg.conv_1d}' --only cut-ops -o - \
// RUN:   --load-pass-plugin %test_plugins/misbehaving.so | FileCheck %s --implicit-check-not=%%arg9
// CHECK: = linalg.conv_1d
func.func @f(%in: tensor<6xi32>, %window: tensor<4xi32>, %init: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.conv_1d ins(%in, %window : tensor<6xi32>, tensor<4xi32>) outs(%init : tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}
