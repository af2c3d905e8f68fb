// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-scf-to-cf)'
// EXPECT: disputed with mlir-opt 22.1.8
//
// Control flow becomes several blocks inside memref.alloca_scope, which may
// hold only one.

module {
  func.func @f(%arg0: index) {
    memref.alloca_scope  {
      scf.index_switch %arg0 
      case 0 {
        scf.yield
      }
      default {
      }
    }
    return
  }
}
