func.func @g(%a: i8, %b: i8) -> i8 {
  %0 = arith.xori %a, %b : i8
  return %0 : i8
}
