#include "plugins/tiling/Tile.h"

#include "plugins/tiling/Contract.h"
#include "plugins/tiling/Preconditions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Dominance.h"

using namespace mlir;
using namespace assay::tiling;

namespace {

/// The tiling of one op, and the fusion of its neighbours.
class Tiler {
public:
  Tiler(RewriterBase &rewriter, TilingInterface op, const Request &request)
      : rewriter(rewriter), op(op), request(request), scope(op->getParentOp()),
        location(op->getLoc()) {}

  LogicalResult run();

private:
  SmallVector<OpFoldResult> materialize(ArrayRef<int64_t> amounts);
  scf::SCFTilingOptions tilingOptions();
  bool isPlainPartialReduction();
  LogicalResult tileAlone();
  LogicalResult tileWithProducers();

  OpOperand *nextConsumerOperand();
  Operation *sliceBehind(OpResult loopResult);
  LogicalResult fuseConsumers();

  LogicalResult report(StringRef function, const Breach &breach) {
    if (!breach)
      return success();
    return emitError(location)
           << "broken invariant: " << function << ": " << *breach;
  }
  LogicalResult refused(StringRef function) {
    return emitError(location) << function << " failed";
  }

  RewriterBase &rewriter;
  TilingInterface op;
  const Request &request;
  Operation *scope;
  Location location;
  SmallVector<LoopLikeOpInterface> loops;
};

} // namespace

SmallVector<OpFoldResult> Tiler::materialize(ArrayRef<int64_t> amounts) {
  rewriter.setInsertionPoint(op);
  return llvm::map_to_vector(amounts, [&](int64_t amount) -> OpFoldResult {
    // A zero that is known only at run time would become a loop's step.
    if (amount == 0 || !request.dynamicSizes)
      return rewriter.getIndexAttr(amount);
    Value constant = arith::ConstantIntOp::create(rewriter, location, amount,
                                                  /*width=*/64);
    return arith::IndexCastOp::create(rewriter, location,
                                      rewriter.getIndexType(), constant)
        .getResult();
  });
}

scf::SCFTilingOptions Tiler::tilingOptions() {
  scf::SCFTilingOptions options;
  options.setLoopType(request.loopType)
      .setInterchange(request.interchange)
      .setReductionTilingStrategy(request.strategy)
      .setReductionDims(request.reductionDims);
  if (!request.numThreads.empty())
    options.setNumThreads(materialize(request.numThreads));
  if (request.numThreads.empty() || !request.tileSizes.empty())
    options.setTileSizes(materialize(request.tileSizes));
  return options;
}

/// Whether the request is one that `tileReductionUsingScf` can express.
bool Tiler::isPlainPartialReduction() {
  return request.strategy ==
             ReductionTilingStrategy::PartialReductionOuterReduction &&
         request.loopType == LoopType::ForOp && request.interchange.empty() &&
         isa<PartialReductionOpInterface>(op.getOperation()) &&
         std::ssize(request.reductionDims) ==
             llvm::count(op.getLoopIteratorTypes(),
                         utils::IteratorType::reduction);
}

LogicalResult Tiler::tileAlone() {
  bool isPlain = isPlainPartialReduction();
  StringRef function = isPlain ? "tileReductionUsingScf" : "tileUsingSCF";
  FailureOr<scf::SCFTilingResult> result =
      isPlain
          ? scf::tileReductionUsingScf(
                rewriter, cast<PartialReductionOpInterface>(op.getOperation()),
                materialize(request.tileSizes))
          : scf::tileUsingSCF(rewriter, op, tilingOptions());
  if (failed(result))
    return refused(function);
  if (failed(report(function,
                    checkContract(scope, op, request.strategy, *result))))
    return failure();
  rewriter.replaceOp(op, result->replacements);
  loops = result->loops;
  return success();
}

static FrozenRewritePatternSet slicePatterns(MLIRContext *context) {
  RewritePatternSet patterns(context);
  tensor::ExtractSliceOp::getCanonicalizationPatterns(patterns, context);
  tensor::populateMergeConsecutiveInsertExtractSlicePatterns(patterns);
  tensor::populateBubbleUpExtractSliceOpPatterns(patterns);
  return patterns;
}

LogicalResult Tiler::tileWithProducers() {
  using Control = scf::SCFTileAndFuseOptions::ControlFnResult;
  DenseSet<Operation *> yielded;
  for (Value operand : op->getOperands())
    if (Operation *producer = operand.getDefiningOp<TilingInterface>())
      if (request.yieldProducers && !producer->hasOneUse() &&
          computesOnce(op, request, producer))
        yielded.insert(producer);

  scf::SCFTileAndFuseOptions options;
  options.setTilingOptions(tilingOptions());
  options.setFusionControlFn([&](tensor::ExtractSliceOp, OpResult producer,
                                 bool isDestination) -> std::optional<Control> {
    if (isDestination && request.producers == Producers::Inputs)
      return std::nullopt;
    return Control{yielded.erase(producer.getOwner())};
  });
  if (request.cleanUp)
    options.cleanupPatterns = slicePatterns(op->getContext());

  StringRef function = "tileConsumerAndFuseProducersUsingSCF";
  FailureOr<scf::SCFTileAndFuseResult> result =
      scf::tileConsumerAndFuseProducersUsingSCF(rewriter, op, options);
  if (failed(result))
    return refused(function);
  if (failed(report(function, checkContract(scope, op, *result))))
    return failure();

  // A producer's users may come before the loops, which then cannot serve them.
  DominanceInfo dominance;
  for (auto [original, replacement] : result->replacements)
    rewriter.replaceUsesWithIf(original, replacement, [&](OpOperand &use) {
      return dominance.properlyDominates(replacement, use.getOwner());
    });
  rewriter.eraseOp(op);
  loops = result->loops;

  // A producer is listed after the consumer through which it was reached.
  for (Operation *producer : result->fusedProducers)
    if (producer->use_empty())
      rewriter.eraseOp(producer);
  return success();
}

/// The op that inserts the tiles of `loopResult`.
Operation *Tiler::sliceBehind(OpResult loopResult) {
  unsigned number = loopResult.getResultNumber();
  if (auto forall = dyn_cast<scf::ForallOp>(loops.back().getOperation()))
    return forall.getCombiningOps(forall.getRegionIterArgs()[number]).front();
  return loops.back().getYieldedValues()[number].getDefiningOp();
}

/// The first tilable op that reads a result of the loops.
OpOperand *Tiler::nextConsumerOperand() {
  Operation *outer = loops.front();
  for (Operation *later = outer->getNextNode(); later;
       later = later->getNextNode())
    if (isa<TilingInterface>(later))
      for (OpOperand &operand : later->getOpOperands())
        if (operand.get().getDefiningOp() == outer)
          return &operand;
  return nullptr;
}

static SmallVector<unsigned> tiledDimensions(Operation *slice) {
  SmallVector<unsigned> dimensions;
  for (auto [dimension, offset] : llvm::enumerate(
           cast<OffsetSizeAndStrideOpInterface>(slice).getMixedOffsets()))
    if (!isZeroInteger(offset))
      dimensions.push_back(dimension);
  return dimensions;
}

LogicalResult Tiler::fuseConsumers() {
  for (unsigned count = 0; count < request.consumers; ++count) {
    OpOperand *first = nextConsumerOperand();
    if (!first)
      break;
    auto consumer = cast<TilingInterface>(first->getOwner());
    SmallVector<Operation *> slices;
    SmallVector<unsigned> tiledLoops;
    for (OpOperand &operand : consumer->getOpOperands())
      if (operand.get().getDefiningOp() == loops.front()) {
        slices.push_back(sliceBehind(cast<OpResult>(operand.get())));
        llvm::append_range(tiledLoops,
                           loopsAlong(operand, tiledDimensions(slices.back())));
      }
    bool isFinal = writesOnce(consumer, tiledLoops);
    if (!isFinal && request.loopType == LoopType::ForallOp)
      return consumer.emitError("the threads of an scf.forall would share the "
                                "accumulator of this consumer");

    // By slices, MLIR picks the consumer itself, so there must be no other.
    bool bySlice = request.consumersBySlice && loops.front()->hasOneUse();
    StringRef function =
        bySlice ? "tileAndFuseConsumerOfSlices" : "tileAndFuseConsumer";
    FailureOr<scf::SCFFuseConsumerOfSliceResult> result =
        bySlice ? scf::tileAndFuseConsumerOfSlices(rewriter, slices, loops)
                : scf::tileAndFuseConsumer(rewriter, consumer, loops);
    if (failed(result))
      return refused(function);
    if (failed(
            report(function, checkContract(scope, consumer, loops, *result))))
      return failure();
    rewriter.eraseOp(consumer);
    if (!isFinal)
      break;
  }
  return success();
}

LogicalResult Tiler::run() {
  bool fuses = request.producers != Producers::None && op->getNumResults() > 0;
  if (failed(checkPreconditions(op, request)) ||
      failed(fuses ? tileWithProducers() : tileAlone()))
    return failure();
  return loops.empty() ? success() : fuseConsumers();
}

LogicalResult assay::tiling::tile(RewriterBase &rewriter, TilingInterface op,
                                  const Request &request) {
  return Tiler(rewriter, op, request).run();
}
