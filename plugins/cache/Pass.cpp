#include "plugins/cache/Pass.h"

#include "plugins/cache/Forwarding.h"
#include "plugins/cache/Gradients.h"
#include "plugins/cache/IfCaches.h"
#include "plugins/cache/LoopCaches.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;
using namespace assay::cache;

/// The loops and ifs under `root`, children before their parents.
static SmallVector<Operation *> loopsAndIfs(Operation *root) {
  SmallVector<Operation *> ops;
  root->walk([&](Operation *op) {
    if (isa<scf::ForOp, affine::AffineForOp, scf::IfOp>(op))
      ops.push_back(op);
  });
  return ops;
}

/// Moves the caches that are pushed directly in `op` one level out.
static void liftCaches(Operation *op, OwnBuffers &ownBuffers,
                       const Rules &rules) {
  // The op may be replaced, but its blocks stay.
  bool isIf = isa<scf::IfOp>(op);
  SmallVector<Block *> blocks;
  for (Region &region : op->getRegions())
    llvm::append_range(blocks, llvm::make_pointer_range(region));

  for (Block *block : blocks) {
    forwardPushes(*block);
    for (const Crossing &crossing : findCrossings(*block)) {
      if (isIf) {
        liftIfCaches(crossing, rules);
      } else {
        hoistInvariants(crossing.forward(), rules);
        liftLoopCaches(crossing, ownBuffers, rules);
      }
    }
  }
}

namespace {

class CacheRemovalPass : public PassWrapper<CacheRemovalPass, OperationPass<>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CacheRemovalPass)

  CacheRemovalPass(std::shared_ptr<const Rules> rules, StringRef description)
      : rules(std::move(rules)), description(description) {}

  StringRef getArgument() const override {
    return "remove-unnecessary-enzyme-ops";
  }
  StringRef getDescription() const override { return description; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, memref::MemRefDialect,
                    tensor::TensorDialect, ub::UBDialect>();
  }

  void runOnOperation() override {
    Operation *root = getOperation();
    forwardAndPrune(root);
    // Gradients go first, since a cached value or a bound may come from one.
    for (Operation *op : loopsAndIfs(root))
      liftGradients(op, *rules);
    forwardAndPrune(root);
    OwnBuffers ownBuffers;
    for (Operation *op : loopsAndIfs(root))
      liftCaches(op, ownBuffers, *rules);
    forwardAndPrune(root);

    // Folding comes last: it may swap the arms of only one of two paired ifs.
    // Its result is valid also where it does not reach a fixed point.
    (void)applyPatternsGreedily(
        root, FrozenRewritePatternSet(),
        GreedyRewriteConfig()
            .setUseTopDownTraversal()
            .setRegionSimplificationLevel(GreedySimplifyRegionLevel::Disabled));
    forwardAndPrune(root);
  }

private:
  std::shared_ptr<const Rules> rules;
  StringRef description;
};

} // namespace

void assay::cache::registerCacheRemoval(
    const std::shared_ptr<const Rules> &rules, StringLiteral description) {
  registerPass(
      [=] { return std::make_unique<CacheRemovalPass>(rules, description); });
}
