// An input that breaks a REQUIRE of the specification is undefined.
// RUN: %exits 3 mlir-assay run %s --entry add --arg 2147483647 2>&1 | FileCheck %s --check-prefix ADD
// RUN: %exits 3 mlir-assay run %s --entry shift --arg 8 2>&1 | FileCheck %s --check-prefix SHIFT
// RUN: mlir-assay run %s --entry shift --arg 3 | FileCheck %s --check-prefix FINE
// RUN: %exits 3 mlir-assay run %s --entry gather --arg 1 --arg 2 2>&1 | FileCheck %s --check-prefix GATHER
// RUN: %exits 3 mlir-assay run %s --entry rescale --arg 23 2>&1 | FileCheck %s --check-prefix POINT
// RUN: mlir-assay run %s --entry rescale --arg 0 | FileCheck %s --check-prefix SCALED

// ADD: undefined: TOSA requires that a sum does not overflow in tosa.add
func.func @add(%x: tensor<1xi32>) -> tensor<1xi32> {
  %r = tosa.add %x, %x : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// SHIFT: undefined: TOSA requires a shift below the width in tosa.logical_left_shift
// FINE: dense<{{\[?}}24{{\]?}}>
func.func @shift(%x: tensor<1xi8>) -> tensor<1xi8> {
  %r = tosa.logical_left_shift %x, %x : (tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>
  return %r : tensor<1xi8>
}

// GATHER: undefined: TOSA requires {{.*}} in tosa.gather
func.func @gather(%x: tensor<1x2x1xi8>, %i: tensor<1x1xi32>) -> tensor<1x1x1xi8> {
  %r = tosa.gather %x, %i : (tensor<1x2x1xi8>, tensor<1x1xi32>) -> tensor<1x1x1xi8>
  return %r : tensor<1x1x1xi8>
}

// POINT: undefined: TOSA requires that only i8 has zero points in tosa.rescale
// SCALED: dense<{{\[?}}6{{\]?}}>
func.func @rescale(%point: tensor<1xi32>) -> tensor<1xi32> {
  %x = "tosa.const"() <{values = dense<5> : tensor<1xi32>}> : () -> tensor<1xi32>
  %shift = "tosa.const"() <{values = dense<4> : tensor<1xi8>}> : () -> tensor<1xi8>
  %factor = "tosa.const"() <{values = dense<20> : tensor<1xi32>}> : () -> tensor<1xi32>
  %r = tosa.rescale %x, %factor, %shift, %point, %point {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true}
      : (tensor<1xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}
