// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
// EXPECT: miscompile with mlir-opt 22.1.8
//
// A cast from index to i8 and back is folded away although it truncates.
// See llvm/llvm-project#90296

func.func @f(%x: index) -> index {
  %n = arith.index_cast %x : index to i8
  %w = arith.index_cast %n : i8 to index
  return %w : index
}
