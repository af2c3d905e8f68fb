// RUN: mlir-opt %s --sat-to-arith

func.func @mean(%a: i8, %b: i8) -> i8 {
  %0 = sat.mean %a, %b : i8
  return %0 : i8
}
