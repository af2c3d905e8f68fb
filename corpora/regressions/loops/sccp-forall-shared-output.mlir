// RUN: mlir-opt %s --pass-pipeline='builtin.module(sccp)'
// EXPECT: invalid-ir with mlir-opt 22.1.8
//
// A shared output of an scf.forall is replaced by its constant initial value,
// even as the destination of an insertion.

module {
  func.func @f() {
    %cst = arith.constant dense<0> : tensor<1x1xi32>
    %0 = scf.forall (%arg0) in (0) shared_outs(%arg1 = %cst) -> (tensor<1x1xi32>) {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %arg1 into %arg1[0, %arg0] [1, 1] [1, 1] : tensor<1x1xi32> into tensor<1x1xi32>
      }
    }
    return
  }
}
