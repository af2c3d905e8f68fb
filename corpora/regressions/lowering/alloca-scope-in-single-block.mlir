// RUN: mlir-opt %s --pass-pipeline='builtin.module(finalize-memref-to-llvm)'
// EXPECT: disputed with mlir-opt 22.1.8
//
// memref.alloca_scope becomes several blocks inside an scf op, which may hold
// only one.

module {
  func.func @f(%arg0: i1) {
    scf.while : () -> () {
      scf.condition(%arg0)
    } do {
      memref.alloca_scope  {
      }
      scf.yield
    }
    return
  }
}
