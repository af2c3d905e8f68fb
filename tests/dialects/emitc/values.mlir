// The interpreter and a C++ compiler agree on C's promotions and conversions.
// RUN: mlir-assay run %s --entry main | FileCheck %s
// RUN: mlir-translate %s -mlir-to-cpp | %cxx -w -include stdint.h -include stddef.h -x c++ - -o %t
// RUN: %exits 165 %t
// RUN: mlir-assay run %s --entry twice --arg 2000000000 | FileCheck %s --check-prefix OVERFLOW

// CHECK: 165
emitc.func @main() -> i32 {
  %big = "emitc.constant"() <{value = 200 : ui8}> : () -> ui8
  %minus7 = "emitc.constant"() <{value = -7 : i32}> : () -> i32
  %two = "emitc.constant"() <{value = 2 : i32}> : () -> i32
  %real = "emitc.constant"() <{value = -2.75 : f32}> : () -> f32
  // 400 wraps to 144.
  %wrapped = add %big, %big : (ui8, ui8) -> ui8
  %wide = cast %wrapped : ui8 to i32
  // -3, -1 and -2
  %quotient = div %minus7, %two : (i32, i32) -> i32
  %remainder = rem %minus7, %two : (i32, i32) -> i32
  %whole = cast %real : f32 to i32
  %product = mul %quotient, %whole : (i32, i32) -> i32
  %step = sub %product, %remainder : (i32, i32) -> i32

  %sum = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.lvalue<i32>
  assign %wide : i32 to %sum : <i32>
  // -7, -5 and -3
  for %i = %minus7 to %whole step %two : i32 {
    %old = load %sum : <i32>
    %new = add %old, %step : (i32, i32) -> i32
    assign %new : i32 to %sum : <i32>
  }
  %r = load %sum : <i32>
  return %r : i32
}

// OVERFLOW: poison
emitc.func @twice(%x: i32) -> i32 {
  %r = add %x, %x : (i32, i32) -> i32
  return %r : i32
}
