// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-parallel-loop-fusion)'
// ENTRY: f
// ARGUMENT: 1 : i32
// ARGUMENT: dense<[11, 12, 13]> : tensor<3xi32>
// ARGUMENT: 1 : index
// EXPECT: miscompile with mlir-opt 22.1.8
//
// The legality check does not see that a call writes the buffer which the other
// loop reads.

module {
  func.func @access0(%arg0: i32, %arg1: memref<3xi32>, %arg2: index) {
    memref.store %arg0, %arg1[%arg2] : memref<3xi32>
    return
  }
  func.func @f(%arg0: i32, %arg1: memref<3xi32>, %arg2: index) {
    %c3 = arith.constant 3 : index
    %c1 = arith.constant 1 : index
    scf.parallel (%arg3) = (%c1) to (%c3) step (%c1) {
      func.call @access0(%arg0, %arg1, %arg3) : (i32, memref<3xi32>, index) -> ()
      scf.reduce 
    }
    scf.parallel (%arg3) = (%c1) to (%c3) step (%c1) {
      %0 = memref.load %arg1[%arg2] : memref<3xi32>
      scf.reduce 
    }
    return
  }
}
