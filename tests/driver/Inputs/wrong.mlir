// The plugin's `faulty-patterns` swaps the operands of this subtraction.
func.func @f(%a: i32, %b: i32) -> i32 {
  %0 = arith.subi %a, %b : i32
  return %0 : i32
}
