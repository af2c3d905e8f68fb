// The pass `assay-tile`, which offers every option of MLIR's SCF tiling
// functions on the command line, and the plugin's entry point.

#include "plugins/tiling/Tile.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;
using namespace assay::tiling;
namespace cl = llvm::cl;

namespace {

/// The ops that are still to be tiled. Fusion takes some of them away.
struct Worklist : RewriterBase::Listener {
  void notifyOperationErased(Operation *op) override { ops.remove(op); }

  llvm::SetVector<Operation *> ops;
};

class TilePass : public PassWrapper<TilePass, OperationPass<>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TilePass)

  TilePass() = default;
  TilePass(const TilePass &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return "assay-tile"; }
  StringRef getDescription() const override {
    return "Tile and fuse through the SCF tiling interface, and check the "
           "contract of each result";
  }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<affine::AffineDialect, arith::ArithDialect,
                    linalg::LinalgDialect, memref::MemRefDialect,
                    scf::SCFDialect, tensor::TensorDialect>();
  }

  void runOnOperation() override;

private:
  LogicalResult checkOptions();
  bool selects(Operation *op) const;
  Request requestFor(TilingInterface op) const;

  using Strategy = ReductionTilingStrategy;

  Option<std::string> opName{*this, "op",
                             cl::desc("Tile only the ops of this name")};
  Option<std::string> tag{
      *this, "tag", cl::desc("Tile only the ops that have this attribute")};
  ListOption<int64_t> tileSizes{
      *this, "tile-sizes",
      cl::desc("The tile size of each loop; 0 leaves a loop whole")};
  Option<int64_t> tileSize{
      *this, "tile-size", cl::init(0),
      cl::desc("The tile size of the loops that tile-sizes does not reach")};
  ListOption<int64_t> numThreads{
      *this, "num-threads",
      cl::desc("The number of tiles of each loop; needs loop=forall")};
  Option<bool> dynamicSizes{
      *this, "dynamic-sizes", cl::init(false),
      cl::desc("Give tile sizes and thread counts as run-time values")};
  ListOption<int64_t> interchange{
      *this, "interchange", cl::desc("The order of the loops over tiles")};
  Option<LoopType> loopType{
      *this, "loop", cl::init(LoopType::ForOp),
      cl::desc("The op that iterates over tiles"),
      cl::values(clEnumValN(LoopType::ForOp, "for", "A nest of scf.for"),
                 clEnumValN(LoopType::ForallOp, "forall", "One scf.forall"))};
  Option<Strategy> strategy{
      *this, "reduction", cl::init(Strategy::FullReduction),
      cl::desc("How reduction loops are tiled"),
      cl::values(
          clEnumValN(Strategy::FullReduction, "full", "With one accumulator"),
          clEnumValN(Strategy::PartialReductionOuterReduction,
                     "outer-reduction", "An accumulator a place in a tile"),
          clEnumValN(Strategy::PartialReductionOuterParallel, "outer-parallel",
                     "An accumulator a tile"))};
  ListOption<unsigned> reductionDims{
      *this, "reduction-dims",
      cl::desc("The loops whose reduction is partial; by default, all")};
  Option<Producers> producers{
      *this, "fuse-producers", cl::init(Producers::None),
      cl::desc("Whose producers are fused"),
      cl::values(clEnumValN(Producers::None, "none", "No operand's"),
                 clEnumValN(Producers::Inputs, "inputs", "The inputs'"),
                 clEnumValN(Producers::All, "all", "The destinations' too"))};
  Option<bool> yieldProducers{
      *this, "yield-producers", cl::init(false),
      cl::desc("Return fused producers from the loops, for their other users")};
  Option<bool> cleanUp{*this, "cleanup", cl::init(false),
                       cl::desc("Simplify slices between fusion steps")};
  Option<unsigned> consumers{*this, "fuse-consumers", cl::init(0),
                             cl::desc("Fuse up to this many consumers")};
  Option<bool> consumersBySlice{
      *this, "consumers-by-slice", cl::init(false),
      cl::desc("Name a consumer by the slices that feed it")};
  Option<bool> dryRun{
      *this, "dry-run", cl::init(false),
      cl::desc("Only check the contracts, and leave the IR as it is")};
};

} // namespace

LogicalResult TilePass::checkOptions() {
  // The product of a size and a count then fits in 64 bits.
  constexpr int64_t maxAmount = int64_t{1} << 31;
  auto error = [&] {
    return emitError(getOperation()->getLoc(), "assay-tile: ");
  };
  SmallVector<int64_t> amounts{tileSize};
  llvm::append_range(amounts, tileSizes);
  llvm::append_range(amounts, numThreads);
  for (int64_t amount : amounts)
    if (amount < 0 || amount > maxAmount)
      return error() << "a tile size or thread count must be between 0 and "
                     << maxAmount << ", but is " << amount;
  if (!numThreads.empty() && loopType != LoopType::ForallOp)
    return error() << "`num-threads` needs `loop=forall`";
  if (!reductionDims.empty() && strategy == Strategy::FullReduction)
    return error() << "`reduction-dims` needs a partial `reduction`";
  return success();
}

bool TilePass::selects(Operation *op) const {
  return isa<TilingInterface>(op) &&
         (opName.empty() || op->getName().getStringRef() == opName) &&
         (tag.empty() || op->hasAttr(tag));
}

Request TilePass::requestFor(TilingInterface op) const {
  SmallVector<utils::IteratorType> iterators = op.getLoopIteratorTypes();
  Request request{.dynamicSizes = dynamicSizes,
                  .interchange = llvm::to_vector(interchange),
                  .loopType = loopType,
                  .strategy = strategy,
                  .reductionDims = llvm::to_vector(reductionDims),
                  .producers = producers,
                  .yieldProducers = yieldProducers,
                  .cleanUp = cleanUp,
                  .consumers = consumers,
                  .consumersBySlice = consumersBySlice};
  if (!numThreads.empty()) {
    request.numThreads = llvm::to_vector(numThreads);
    request.numThreads.resize(iterators.size(), 0);
  }
  if (numThreads.empty() || !tileSizes.empty() || tileSize != 0) {
    request.tileSizes = llvm::to_vector(tileSizes);
    request.tileSizes.resize(iterators.size(), tileSize);
  }
  if (request.isPartial() && reductionDims.empty())
    for (auto [loop, iterator] : llvm::enumerate(iterators))
      if (iterator == utils::IteratorType::reduction)
        request.reductionDims.push_back(loop);
  return request;
}

void TilePass::runOnOperation() {
  if (failed(checkOptions()))
    return signalPassFailure();
  OwningOpRef<Operation *> copy(dryRun ? getOperation()->clone() : nullptr);
  Operation *root = dryRun ? copy.get() : getOperation();

  SmallVector<Operation *> selected;
  root->walk([&](Operation *op) {
    if (op != root && selects(op))
      selected.push_back(op);
  });
  // The list is taken from its end. An op that would be fused into another
  // must not have been tiled by then.
  if (consumers > 0)
    std::reverse(selected.begin(), selected.end());
  Worklist worklist;
  worklist.ops.insert_range(selected);

  IRRewriter rewriter(&getContext(), &worklist);
  while (!worklist.ops.empty()) {
    auto op = cast<TilingInterface>(worklist.ops.pop_back_val());
    if (failed(tile(rewriter, op, requestFor(op))))
      return signalPassFailure();
  }
}

extern "C" LLVM_ATTRIBUTE_WEAK PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "tiling", LLVM_VERSION_STRING,
          [] { PassRegistration<TilePass>(); }};
}
