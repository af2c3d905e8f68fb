// A small `*-opt`, with a few dialects, `cse`, and the passes that it is linked
// with.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;

int main(int count, char **words) {
  DialectRegistry registry;
  registry.insert<arith::ArithDialect, cf::ControlFlowDialect,
                  func::FuncDialect, scf::SCFDialect, ub::UBDialect>();
  registerCSE();
  mlirGetPassPluginInfo().registerPassRegistryCallbacks();
  return asMainReturnCode(
      MlirOptMain(count, words, "A tool for tests", registry));
}
