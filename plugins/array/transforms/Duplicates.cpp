// The passes that remove duplicate reads, writes and ops.

#include "plugins/array/transforms/Passes.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Transforms/CSE.h"

using namespace mlir;
using namespace assay::llzk;

bool assay::llzk::mayTouchGlobals(Operation *op) {
  return op
      ->walk([](Operation *nested) {
        return isa<CallOp, GlobalReadOp, GlobalWriteOp>(nested) ||
                       !nested->isRegistered()
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

static void removeDuplicateAccesses(Block &block,
                                    function_ref<bool(Operation *)> touches) {
  struct Known {
    Value contents;
    /// The last write, while nothing may have seen it.
    Operation *unseen = nullptr;
  };
  DenseMap<Attribute, Known> globals;
  for (Operation &op : llvm::make_early_inc_range(block)) {
    // An array is a reference, which may change between two accesses.
    if (auto read = dyn_cast<GlobalReadOp>(op);
        read && !isa<ArrayType>(read.getType())) {
      Value &contents = globals[read.getNameRef()].contents;
      if (!contents) {
        contents = read;
        continue;
      }
      read.replaceAllUsesWith(contents);
      read.erase();
    } else if (auto write = dyn_cast<GlobalWriteOp>(op);
               write && !isa<ArrayType>(write.getValue().getType())) {
      Known &known = globals[write.getNameRef()];
      if (known.contents == write.getValue()) {
        write.erase();
        continue;
      }
      if (known.unseen)
        known.unseen->erase();
      known = {write.getValue(), write};
    } else if (touches(&op)) {
      globals.clear();
    }
  }
}

namespace {
struct DuplicateAccesses
    : PassWrapper<DuplicateAccesses, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(DuplicateAccesses)

  explicit DuplicateAccesses(bool (*touches)(Operation *)) : touches(touches) {}

  StringRef getArgument() const override {
    return "llzk-duplicate-read-write-elim";
  }
  StringRef getDescription() const override {
    return "Remove reads and writes that repeat (bundled with mlir-assay)";
  }
  void runOnOperation() override {
    forwardWrites(getOperation(), mayOverwrite);
    getOperation().walk(
        [&](Block *block) { removeDuplicateAccesses(*block, touches); });
  }

  bool (*touches)(Operation *);
};

struct DuplicateOps : PassWrapper<DuplicateOps, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(DuplicateOps)

  StringRef getArgument() const override { return "llzk-duplicate-op-elim"; }
  StringRef getDescription() const override {
    return "Remove ops that repeat (bundled with mlir-assay)";
  }
  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    eliminateCommonSubExpressions(rewriter, getAnalysis<DominanceInfo>(),
                                  getOperation());
  }
};
} // namespace

void assay::llzk::registerDuplicateRemoval(bool (*touches)(Operation *)) {
  registerPass(
      [touches] { return std::make_unique<DuplicateAccesses>(touches); });
  PassRegistration<DuplicateOps>();
}
