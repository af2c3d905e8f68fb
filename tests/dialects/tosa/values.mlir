// The ops that ops.table cannot run natively.
// RUN: mlir-assay run %s --entry shapes | FileCheck %s --check-prefix SHAPES
// RUN: mlir-assay run %s --entry variable --arg 4 | FileCheck %s --check-prefix VARIABLE

// SHAPES: {{\[}}[7, 7, 7, 7, 7, 7, 7, 7]{{\]}}
func.func @shapes() -> tensor<?x?xi8> {
  %x = "tosa.const"() {values = dense<7> : tensor<1x1xi8>} : () -> tensor<1x1xi8>
  %a = tosa.const_shape {values = dense<[7, 9]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.const_shape {values = dense<[3, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // [3, 5] - [2, 4] = [1, 1]
  %up = tosa.div_ceil_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %down = tosa.div_floor_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %one = tosa.sub_shape %up, %down : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  // [2, 4] * [2, 4] = [4, 16], and its logarithm is [2, 4]
  %square = tosa.mul_shape %down, %down : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %log = tosa.log2_floor_shape %square : (!tosa.shape<2>) -> !tosa.shape<2>
  %less = tosa.sub_shape %log, %one : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  // [2, 8] less [1, 0]
  %power = tosa.exp2_shape %less : (!tosa.shape<2>) -> !tosa.shape<2>
  %rest = tosa.mod_shape %down, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %least = tosa.min_shape %rest, %one : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %times = tosa.sub_shape %power, %least : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %r = tosa.tile %x, %times : (tensor<1x1xi8>, !tosa.shape<2>) -> tensor<?x?xi8>
  return %r : tensor<?x?xi8>
}

tosa.variable @sum = dense<3> : tensor<1xi32>

// VARIABLE: dense<{{\[?}}7{{\]?}}> : tensor<1xi32>
func.func @variable(%x: tensor<1xi32>) -> tensor<1xi32> {
  %old = tosa.variable_read @sum : tensor<1xi32>
  %new = tosa.add %old, %x : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  tosa.variable_write @sum, %new : tensor<1xi32>
  %r = tosa.variable_read @sum : tensor<1xi32>
  return %r : tensor<1xi32>
}
