// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// Comparing a difference with zero becomes comparing its operands, although
// the difference may wrap.

func.func @f(%a: index, %b: index) -> i1 {
  %zero = index.constant 0
  %d = index.sub %a, %b
  %r = index.cmp ult(%d, %zero)
  return %r : i1
}
