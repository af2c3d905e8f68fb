// RUN: mlir-opt %s --pass-pipeline='builtin.module(int-range-optimizations)'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// The range of ceildivsi leaves out the quotient of the minimum integer.

func.func @f(%x: i8) -> i1 {
  %c2 = arith.constant 2 : i8
  %cap = arith.constant -100 : i8
  %bound = arith.constant -63 : i8
  %y = arith.minsi %x, %cap : i8
  %q = arith.ceildivsi %y, %c2 : i8
  %r = arith.cmpi slt, %q, %bound : i8
  return %r : i1
}
