// RUN: mlir-assay reduce %s -o - --only drop-linalg-operands \
// RUN:   --test %S/../Inputs/holds --test-arg 'ins\(.*%arg1' | FileCheck %s

// CHECK: ins(%arg1 : tensor<2xi8>) outs(%arg1 : tensor<2xi8>)
#id = affine_map<(i) -> (i)>
func.func @f(%a: tensor<2xi8>, %b: tensor<2xi8>) -> tensor<2xi8> {
  %r:2 = linalg.generic {indexing_maps = [#id, #id, #id, #id], iterator_types = ["parallel"]}
      ins(%a, %b : tensor<2xi8>, tensor<2xi8>) outs(%a, %b : tensor<2xi8>, tensor<2xi8>) {
  ^bb0(%x: i8, %y: i8, %u: i8, %v: i8):
    linalg.yield %y, %x : i8, i8
  } -> (tensor<2xi8>, tensor<2xi8>)
  return %r#1 : tensor<2xi8>
}
