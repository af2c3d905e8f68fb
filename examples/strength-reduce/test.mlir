// RUN: mlir-opt %s --strength-reduce

func.func @bytes_to_bits(%bytes: i32) -> i32 {
  %c8 = arith.constant 8 : i32
  %bits = arith.muli %bytes, %c8 : i32
  return %bits : i32
}

func.func @halve_pixel(%pixel: i8) -> i32 {
  %c2 = arith.constant 2 : i32
  %wide = arith.extui %pixel : i8 to i32
  %half = arith.divsi %wide, %c2 : i32
  return %half : i32
}
