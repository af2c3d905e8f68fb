// Forwards written values to the reads in nested regions.

#include "plugins/array/transforms/Passes.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace assay::llzk;

/// Whether `array` has storage that no other such value has. What `scf` or
/// `arith.select` hand on may be any array.
static bool ownsStorage(Value array) {
  if (auto argument = dyn_cast<BlockArgument>(array))
    return argument.getOwner()->isEntryBlock() &&
           isa<DefOp>(argument.getOwner()->getParentOp());
  return isa<NewOp, NondetOp, ExtractOp, CallOp>(array.getDefiningOp());
}

static bool sameIndex(Value first, Value second) {
  std::optional<int64_t> constant = constantIndex(first);
  return first == second || (constant && constant == constantIndex(second));
}

static bool mayOverlap(Value array, ValueRange indices, WriteOp write) {
  if (array != write.getArray() && ownsStorage(array) &&
      ownsStorage(write.getArray()))
    return false;
  for (auto [first, second] : llvm::zip(indices, write.getIndices()))
    if (constantIndex(first) && constantIndex(second) &&
        !sameIndex(first, second))
      return false;
  return true;
}

bool assay::llzk::mayOverwrite(Operation *op, WriteOp write) {
  if (auto other = dyn_cast<WriteOp>(op))
    return mayOverlap(other.getArray(), other.getIndices(), write);
  if (auto insert = dyn_cast<InsertOp>(op))
    return mayOverlap(insert.getArray(), insert.getIndices(), write);
  // A callee gets copies.
  if (isa<CallOp>(op) || op->hasTrait<OpTrait::HasRecursiveMemoryEffects>())
    return false;
  return !isa<MemoryEffectOpInterface>(op) ||
         hasEffect<MemoryEffects::Write>(op);
}

namespace {

/// The writes whose values are still in place. It holds ops and not values,
/// since forwarding replaces values.
using LiveWrites = SmallVector<WriteOp>;

struct Forwarder {
  /// Keeps the work linear in the size of the program.
  static constexpr size_t maxLiveWrites = 256;

  function_ref<bool(Operation *, WriteOp)> overwrites;

  void dropOverwritten(Operation *op, LiveWrites &live) const {
    op->walk([&](Operation *nested) {
      llvm::erase_if(live,
                     [&](WriteOp write) { return overwrites(nested, write); });
    });
  }

  static void forward(ReadOp read, const LiveWrites &live) {
    for (WriteOp write : live) {
      if (write.getArray() == read.getArray() &&
          write->getBlock() != read->getBlock() &&
          llvm::equal(write.getIndices(), read.getIndices(), sameIndex)) {
        read.replaceAllUsesWith(write.getValue());
        read.erase();
        return;
      }
    }
  }

  /// `live` holds whenever a block of `op` is entered.
  void visitRegions(Operation *op, const LiveWrites &live) const {
    for (Region &region : op->getRegions())
      for (Block &block : region)
        visitBlock(block, live);
  }

  void visitBlock(Block &block, LiveWrites live) const {
    for (Operation &op : llvm::make_early_inc_range(block)) {
      if (auto read = dyn_cast<ReadOp>(op)) {
        forward(read, live);
        continue;
      }
      // Any other region may run again after its own writes.
      bool runsOnce = isa<scf::IfOp>(op);
      if (runsOnce)
        visitRegions(&op, live);
      dropOverwritten(&op, live);
      if (!runsOnce)
        visitRegions(&op, live);

      if (auto write = dyn_cast<WriteOp>(op)) {
        if (live.size() == maxLiveWrites)
          live.erase(live.begin());
        live.push_back(write);
      }
    }
  }
};

} // namespace

void assay::llzk::forwardWrites(
    Operation *root, function_ref<bool(Operation *, WriteOp)> overwrites) {
  Forwarder{overwrites}.visitRegions(root, {});
}
