// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A masked multi_reduction over unit dimensions gives the masked-off element
// instead of the accumulator.

func.func @f(%v: vector<1x1xi8>, %acc: i8, %m: vector<1x1xi1>) -> i8 {
  %r = vector.mask %m { vector.multi_reduction <add>, %v, %acc [0, 1] : vector<1x1xi8> to i8 } : vector<1x1xi1> -> i8
  return %r : i8
}
