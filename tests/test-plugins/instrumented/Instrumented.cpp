// A pass of a library that was compiled for coverage and with a sanitiser.

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;

extern "C" int weigh(int ops, int heavy);

namespace {
struct WeighPass : PassWrapper<WeighPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(WeighPass)

  WeighPass() = default;
  WeighPass(const WeighPass &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return "weigh"; }

  void runOnOperation() override {
    int ops = 0;
    for (auto &function : getOperation().getOps())
      for (Region &body : function.getRegions())
        ops += llvm::range_size(body.getOps());
    weigh(ops, heavy);
  }

  Option<bool> heavy{*this, "heavy", llvm::cl::desc("Overflow on many ops")};
};
} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "instrumented", "1",
          [] { PassRegistration<WeighPass>(); }};
}
