#include "plugins/cache/CacheRecord.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace assay::cache;

bool assay::cache::isPrivateHandle(Value handle) {
  return handle.getDefiningOp<InitOp>() &&
         llvm::all_of(handle.getUses(), [](OpOperand &use) {
           return use.getOperandNumber() == 0 &&
                  isa<PushOp, PopOp, SetOp, GetOp>(use.getOwner());
         });
}

bool assay::cache::isRepeatable(Operation *op) {
  // Two freezes of one poison value may differ.
  return op->getNumRegions() == 0 && isMemoryEffectFree(op) &&
         !isa<LLVM::FreezeOp>(op);
}

static std::optional<CacheRecord> recordOf(Value cache) {
  if (!cache.hasNUses(2) || !isPrivateHandle(cache))
    return std::nullopt;
  CacheRecord record{cache.getDefiningOp<InitOp>()};
  for (Operation *user : cache.getUsers()) {
    if (auto push = dyn_cast<PushOp>(user))
      record.push = push;
    else
      record.pop = dyn_cast<PopOp>(user);
  }
  if (!record.push || !record.pop)
    return std::nullopt;
  return record;
}

namespace {

/// Proves that places in the reverse pass mirror places in the forward pass.
class MirrorProver {
public:
  bool isMirrored(const CacheRecord &record) {
    Operation *forward = record.push, *reverse = record.pop;
    while (forward->getBlock() != reverse->getBlock()) {
      if (!runAlike(forward->getParentRegion(), reverse->getParentRegion()))
        return false;
      forward = forward->getParentOp();
      reverse = reverse->getParentOp();
    }
    return forward->isBeforeInBlock(reverse);
  }

private:
  /// Whether two regions run equally often, each time that their ops run.
  bool runAlike(Region *forward, Region *reverse) {
    Operation *first = forward->getParentOp(), *second = reverse->getParentOp();
    if (first->getName() != second->getName() ||
        forward->getRegionNumber() != reverse->getRegionNumber())
      return false;
    if (auto branch = dyn_cast<scf::IfOp>(first))
      return isEqual(branch.getCondition(),
                     cast<scf::IfOp>(second).getCondition());
    if (auto loop = dyn_cast<scf::ForOp>(first)) {
      auto other = cast<scf::ForOp>(second);
      return loop.getUnsignedCmp() == other.getUnsignedCmp() &&
             isEqual(loop.getLowerBound(), other.getLowerBound()) &&
             isEqual(loop.getUpperBound(), other.getUpperBound()) &&
             isEqual(loop.getStep(), other.getStep());
    }
    if (auto loop = dyn_cast<affine::AffineForOp>(first)) {
      auto other = cast<affine::AffineForOp>(second);
      return loop.getStep() == other.getStep() &&
             loop.getLowerBoundMap() == other.getLowerBoundMap() &&
             loop.getUpperBoundMap() == other.getUpperBoundMap() &&
             areEqual(loop.getControlOperands(), other.getControlOperands());
    }
    return false;
  }

  bool areEqual(ValueRange forward, ValueRange reverse) {
    return llvm::equal(forward, reverse, [&](Value first, Value second) {
      return isEqual(first, second);
    });
  }

  bool isEqual(Value forward, Value reverse) {
    if (forward == reverse)
      return true;
    auto [known, isNew] = equalities.try_emplace({forward, reverse}, false);
    if (!isNew || depth == maxDepth)
      return known->second;
    ++depth;
    bool equal = isComputedAlike(forward, reverse);
    --depth;
    return equalities[{forward, reverse}] = equal;
  }

  bool isComputedAlike(Value forward, Value reverse) {
    if (auto pop = reverse.getDefiningOp<PopOp>()) {
      std::optional<CacheRecord> record = recordOf(pop.getHandle());
      return record && isMirrored(*record) &&
             isEqual(forward, record->push.getValue());
    }
    Operation *first = forward.getDefiningOp();
    Operation *second = reverse.getDefiningOp();
    return first && second && first->getName() == second->getName() &&
           isRepeatable(first) && forward.getType() == reverse.getType() &&
           cast<OpResult>(forward).getResultNumber() ==
               cast<OpResult>(reverse).getResultNumber() &&
           first->getAttrDictionary() == second->getAttrDictionary() &&
           areEqual(first->getOperands(), second->getOperands());
  }

  static constexpr unsigned maxDepth = 256;
  unsigned depth = 0;
  DenseMap<std::pair<Value, Value>, bool> equalities;
};

} // namespace

SmallVector<Crossing> assay::cache::findCrossings(Block &block) {
  MirrorProver prover;
  llvm::MapVector<Block *, SmallVector<CacheRecord>> byTarget;
  for (PushOp push : block.getOps<PushOp>()) {
    std::optional<CacheRecord> record = recordOf(push.getHandle());
    if (record && record->pop->getBlock() != &block &&
        prover.isMirrored(*record))
      byTarget[record->pop->getBlock()].push_back(*record);
  }
  SmallVector<Crossing> crossings;
  for (auto &[target, records] : byTarget)
    crossings.push_back({&block, target, std::move(records)});
  return crossings;
}
