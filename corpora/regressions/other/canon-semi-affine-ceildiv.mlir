// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
// EXPECT: miscompile with mlir-opt 19.1.7
// EXPECT: correct with mlir-opt 22.1.8
//
// A product containing s0 ceildiv 2 is taken to be divisible by s0.
// See llvm/llvm-project#107508

func.func @f(%s: index) -> index {
  %r = affine.apply affine_map<()[s0] -> (((s0 ceildiv 2) * 3) ceildiv s0)>()[%s]
  return %r : index
}
