// RUN: %exits 3 mlir-assay check %s -p 'assay-tile{reduction=outer-reduction}' | FileCheck %s
// CHECK: declined{{.*}}a partial reduction needs an op with a reduction loop

func.func @f(%a: tensor<4xi32>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %sum = linalg.add ins(%a, %a : tensor<4xi32>, tensor<4xi32>) outs(%b : tensor<4xi32>) -> tensor<4xi32>
  return %sum : tensor<4xi32>
}
