#include "plugins/tiling/Preconditions.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace assay::tiling;

/// Whether different tiles along `loop` update the same elements.
static bool accumulatesAlong(TilingInterface op, unsigned loop) {
  if (op.getLoopIteratorTypes()[loop] == utils::IteratorType::reduction)
    return true;
  auto structured = dyn_cast<linalg::LinalgOp>(op.getOperation());
  return structured &&
         llvm::any_of(structured.getDpsInitsMutable(), [&](OpOperand &init) {
           return !structured.getMatchingIndexingMap(&init).isFunctionOfDim(
               loop);
         });
}

static LogicalResult checkThreadsCover(TilingInterface op,
                                       const Request &request) {
  if (request.numThreads.empty() || request.tileSizes.empty())
    return success();
  auto structured = dyn_cast<linalg::LinalgOp>(op.getOperation());
  for (auto [loop, threads, size] :
       llvm::enumerate(request.numThreads, request.tileSizes)) {
    if (threads == 0 && size == 0)
      continue;
    int64_t extent = structured ? structured.getStaticLoopRanges()[loop]
                                : ShapedType::kDynamic;
    if (threads == 0 || size == 0 || ShapedType::isDynamic(extent) ||
        llvm::divideCeilSigned(extent, threads) > size)
      return op.emitError() << threads << " threads with tiles of " << size
                            << " are not known to cover loop " << loop;
  }
  return success();
}

static LogicalResult checkNoRace(TilingInterface op, const Request &request) {
  if (request.loopType != LoopType::ForallOp)
    return success();
  for (unsigned loop : request.tiledLoops()) {
    bool hasOwnAccumulator =
        request.strategy ==
            ReductionTilingStrategy::PartialReductionOuterParallel &&
        llvm::is_contained(request.reductionDims, loop);
    bool hasOneThread =
        !request.numThreads.empty() && request.numThreads[loop] == 1;
    if (accumulatesAlong(op, loop) && !hasOwnAccumulator && !hasOneThread)
      return op.emitError() << "the threads of an scf.forall along loop "
                            << loop << " would share an accumulator";
  }
  return success();
}

static bool hasTilableInit(TilingInterface op) {
  auto withInits = dyn_cast<DestinationStyleOpInterface>(op.getOperation());
  return withInits && llvm::any_of(withInits.getDpsInits(), [](Value init) {
           return init.getDefiningOp<TilingInterface>();
         });
}

LogicalResult assay::tiling::checkPreconditions(TilingInterface op,
                                                const Request &request) {
  SmallVector<utils::IteratorType> iterators = op.getLoopIteratorTypes();
  if (request.interchange.size() > iterators.size() ||
      !isPermutationVector(request.interchange))
    return op.emitError() << "`interchange` is not a permutation of the first "
                             "of the op's "
                          << iterators.size() << " loops";
  for (unsigned loop : request.reductionDims)
    if (loop >= iterators.size() ||
        iterators[loop] != utils::IteratorType::reduction)
      return op.emitError() << "`reduction-dims` names loop " << loop
                            << ", which is not a reduction loop of the op";
  if (request.isPartial() &&
      !llvm::is_contained(iterators, utils::IteratorType::reduction))
    return op.emitError(
        "a partial reduction needs an op with a reduction loop");
  if (failed(checkThreadsCover(op, request)) ||
      failed(checkNoRace(op, request)))
    return failure();

  // A partial reduction starts from a fill of its own, which is tilable.
  bool fusesAccumulator = request.producers == Producers::All &&
                          (request.isPartial() || hasTilableInit(op));
  if (fusesAccumulator && !writesOnce(op, request.tiledLoops()))
    return op.emitError("fusing the producer of an accumulator would reset it "
                        "in each tile; use `fuse-producers=inputs`");
  if (request.consumers > 0 && !writesOnce(op, request.tiledLoops()))
    return op.emitError(
        "a fused consumer would read tiles that do not hold final values");
  return success();
}

bool assay::tiling::writesOnce(TilingInterface op, ArrayRef<unsigned> loops) {
  if (llvm::any_of(loops,
                   [&](unsigned loop) { return accumulatesAlong(op, loop); }))
    return false;
  auto structured = dyn_cast<linalg::LinalgOp>(op.getOperation());
  return !structured ||
         llvm::all_of(structured.getDpsInitsMutable(), [&](OpOperand &init) {
           return structured.getMatchingIndexingMap(&init)
               .isProjectedPermutation();
         });
}

/// The number of operands through which `producer` reaches `consumer`, directly
/// or by way of other ops.
static unsigned countUsesBefore(Operation *consumer, Operation *producer) {
  unsigned uses = 0;
  llvm::SetVector<Operation *> reached;
  reached.insert(consumer);
  for (size_t next = 0; next < reached.size(); ++next)
    for (Value operand : reached[next]->getOperands()) {
      Operation *definition = operand.getDefiningOp();
      if (definition == producer)
        ++uses;
      else if (definition)
        reached.insert(definition);
    }
  return uses;
}

bool assay::tiling::computesOnce(TilingInterface consumer,
                                 const Request &request, Operation *producer) {
  auto structured = dyn_cast<linalg::LinalgOp>(consumer.getOperation());
  if (!structured || countUsesBefore(consumer, producer) != 1)
    return false;
  // A tile of one result must stand for a tile of each of the others.
  if (auto several = dyn_cast<linalg::LinalgOp>(producer);
      several && producer->getNumResults() > 1)
    for (OpOperand &init : several.getDpsInitsMutable())
      if (!several.getMatchingIndexingMap(&init).isPermutation())
        return false;
  return llvm::any_of(structured.getDpsInputOperands(), [&](OpOperand *input) {
    AffineMap map = structured.getMatchingIndexingMap(input);
    return input->get().getDefiningOp() == producer &&
           map.isProjectedPermutation() &&
           llvm::all_of(request.tiledLoops(), [&](unsigned loop) {
             return map.isFunctionOfDim(loop);
           });
  });
}

SmallVector<unsigned> assay::tiling::loopsAlong(OpOperand &operand,
                                                ArrayRef<unsigned> dimensions) {
  SmallVector<unsigned> loops;
  if (auto structured = dyn_cast<linalg::LinalgOp>(operand.getOwner())) {
    AffineMap map = structured.getMatchingIndexingMap(&operand);
    for (unsigned dimension : dimensions)
      for (unsigned loop = 0; loop < map.getNumDims(); ++loop)
        if (map.getResult(dimension).isFunctionOfDim(loop))
          loops.push_back(loop);
  }
  return loops;
}
