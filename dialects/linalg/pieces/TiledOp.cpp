#include "dialects/linalg/pieces/TiledOp.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace assay;
using namespace mlir;

TiledOp::TiledOp(Operation *op) : op(op) {
  for (utils::IteratorType iterator :
       cast<TilingInterface>(op).getLoopIteratorTypes())
    reduces.push_back(iterator == utils::IteratorType::reduction);
}

SmallVector<int64_t> TiledOp::reductionLoops() const {
  return llvm::filter_to_vector(llvm::seq<int64_t>(numLoops()),
                                [&](int64_t loop) { return reduces[loop]; });
}

std::optional<int64_t> TiledOp::extent(unsigned loop) const {
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  int64_t trips = structured ? structured.getStaticLoopRanges()[loop]
                             : ShapedType::kDynamic;
  return ShapedType::isDynamic(trips) ? std::nullopt : std::optional(trips);
}

bool TiledOp::coversResults() const {
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  return !structured ||
         llvm::all_of(structured.getDpsInitsMutable(), [&](OpOperand &init) {
           AffineMap map = structured.getMatchingIndexingMap(&init);
           return map.isProjectedPermutation();
         });
}

bool TiledOp::hasFusableDestination() const {
  auto withInits = dyn_cast<DestinationStyleOpInterface>(op);
  return withInits && llvm::any_of(withInits.getDpsInits(), [](Value init) {
           return init.getDefiningOp<TilingInterface>();
         });
}

SmallVector<int64_t> TiledOp::drawSizes(Choices &choices,
                                        LoopsToTile which) const {
  auto candidates =
      llvm::filter_to_vector(llvm::seq(numLoops()), [&](unsigned loop) {
        return which == LoopsToTile::Any ||
               reduces[loop] == (which == LoopsToTile::Reduction);
      });
  SmallVector<int64_t> sizes(numLoops(), 0);
  if (candidates.empty() || choices.chance(2))
    return sizes;
  unsigned certain = choices.pick(candidates);
  for (unsigned loop : candidates)
    if (loop == certain || choices.chance(candidates.size() > 4 ? 25 : 45))
      sizes[loop] = choices.chance(12) ? choices.between(6, 17)
                                       : choices.pick({2, 3, 2, 4, 1, 3, 5});
  return sizes;
}

SmallVector<Operation *> assay::tilableOpsOf(ModuleOp kernel) {
  SmallVector<Operation *> found;
  kernel.walk([&](linalg::LinalgOp op) {
    if (op.getNumLoops() > 0)
      found.push_back(op);
  });
  return found;
}

Operation *Chain::adopt(ModuleOp kernel) {
  OwningOpRef<ModuleOp> copy = kernel.clone();
  b.module().getBodyRegion().takeBody(copy->getBodyRegion());
  b.module()->setAttrs(kernel->getAttrDictionary());
  return choices.pick(tilableOpsOf(b.module()));
}
