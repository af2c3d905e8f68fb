// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)'
// ENTRY: f
// ARGUMENT: dense<[[11]]> : tensor<1x1xi32>
// EXPECT: miscompile with mlir-opt 22.1.8
//
// The initial value of a shared output of scf.forall is taken for dead, and
// becomes poison.

module {
  func.func @f(%arg0: tensor<1x1xi32>) -> tensor<1x1xi32> {
    %0 = scf.forall (%arg1) in (0) shared_outs(%arg2 = %arg0) -> (tensor<1x1xi32>) {
      scf.forall.in_parallel {
      }
    }
    return %0 : tensor<1x1xi32>
  }
}
