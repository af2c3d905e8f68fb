func.func @g(%a: i8, %b: i8) -> i8 {
  %0 = arith.muli %a, %b : i8
  %1 = arith.subi %0, %b : i8
  return %1 : i8
}
