#include "plugins/tiling/Contract.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace assay::tiling;

namespace {

/// The clauses of the contracts. Once one is breached, the later ones are
/// skipped, so each may rely on those before it.
class Clauses {
public:
  explicit Clauses(Operation *scope) {
    scope->walk([&](Operation *op) {
      liveOps.insert(op);
      liveValues.insert_range(op->getResults());
      for (Region &region : op->getRegions())
        for (Block &block : region)
          liveValues.insert_range(block.getArguments());
    });
  }

  template <typename... Arguments>
  bool require(bool holds, const char *format, Arguments &&...arguments) {
    if (!breach && !holds)
      breach = llvm::formatv(format, arguments...).str();
    return !breach;
  }

  void areLive(StringRef field, ArrayRef<Operation *> ops) {
    for (Operation *op : ops)
      require(liveOps.contains(op), "`{0}` holds an op that is not in the IR",
              field);
  }

  void replaces(Value original, Value replacement) {
    if (require(liveValues.contains(replacement),
                "`replacements` holds a value that is not in the IR"))
      require(
          original.getType() == replacement.getType(),
          "`replacements` differ in type from the op's results: {0} for {1}",
          replacement.getType(), original.getType());
  }

  void nestAndHold(ArrayRef<LoopLikeOpInterface> loops, StringRef field,
                   ArrayRef<Operation *> ops) {
    areLive(field, ops);
    Operation *outer = nullptr;
    for (LoopLikeOpInterface loop : loops) {
      areLive("loops", loop.getOperation());
      if (breach || !require(!outer || loop->getParentOp() == outer,
                             "`loops` are not nested, each in the one before"))
        return;
      outer = loop;
    }
    if (outer)
      for (Operation *op : ops)
        require(outer->isProperAncestor(op),
                "`{0}` holds an op outside the innermost loop", field);
  }

  Breach breach;

private:
  DenseSet<Operation *> liveOps;
  DenseSet<Value> liveValues;
};

} // namespace

Breach assay::tiling::checkContract(Operation *scope, Operation *untiled,
                                    ReductionTilingStrategy strategy,
                                    const scf::SCFTilingResult &result) {
  Clauses clauses(scope);
  if (clauses.require(
          result.replacements.size() == untiled->getNumResults(),
          "`replacements` differ in number from the op's results: {0} for {1}",
          result.replacements.size(), untiled->getNumResults()))
    for (auto [original, replacement] :
         llvm::zip_equal(untiled->getResults(), result.replacements))
      clauses.replaces(original, replacement);

  clauses.nestAndHold(result.loops, "tiledOps", result.tiledOps);
  if (!clauses.breach && !result.loops.empty()) {
    LoopLikeOpInterface outer = result.loops.front();
    clauses.require(llvm::equal(outer.getInits(), result.initialValues),
                    "`initialValues` are not what the outer loop starts from");
  }
  clauses.areLive("generatedSlices", result.generatedSlices);
  clauses.require(strategy != ReductionTilingStrategy::FullReduction ||
                      result.mergeOps.empty(),
                  "`mergeOps` is not empty for a full reduction");
  clauses.areLive("mergeOps", result.mergeOps);
  return clauses.breach;
}

Breach assay::tiling::checkContract(Operation *scope, Operation *untiled,
                                    const scf::SCFTileAndFuseResult &result) {
  Clauses clauses(scope);
  for (Value original : untiled->getResults())
    clauses.require(result.replacements.contains(original),
                    "`replacements` lack a result of the consumer");
  clauses.areLive("fusedProducers", result.fusedProducers.getArrayRef());
  for (auto [original, replacement] : result.replacements)
    clauses.replaces(original, replacement);
  // Cleanup may expose a slice before the loops, and its producer is tiled
  // there.
  ArrayRef<Operation *> tiled = result.tiledAndFusedOps.getArrayRef();
  clauses.areLive("tiledAndFusedOps", tiled);
  clauses.nestAndHold(result.loops, "tiledAndFusedOps", tiled.take_front());
  return clauses.breach;
}

Breach
assay::tiling::checkContract(Operation *scope, Operation *consumer,
                             ArrayRef<LoopLikeOpInterface> loops,
                             const scf::SCFFuseConsumerOfSliceResult &result) {
  Clauses clauses(scope);
  clauses.nestAndHold(loops, "tiledOps", result.tiledOps);
  clauses.require(result.origConsumerOperands.size() ==
                      result.tiledAndFusedConsumerOperands.size(),
                  "the original and the fused operands differ in number");
  clauses.require(consumer->use_empty(),
                  "the untiled consumer's results are still used");
  return clauses.breach;
}
