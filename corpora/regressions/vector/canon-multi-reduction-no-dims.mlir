// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A multi_reduction over no dimension folds to its source, and loses the
// accumulator.

func.func @f(%v: vector<3xi8>, %acc: vector<3xi8>) -> vector<3xi8> {
  %r = vector.multi_reduction <add>, %v, %acc [] : vector<3xi8> to vector<3xi8>
  return %r : vector<3xi8>
}
