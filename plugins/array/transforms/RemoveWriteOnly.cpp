// Erases the arrays that nothing reads.

#include "plugins/array/transforms/Passes.h"

using namespace mlir;
using namespace assay::llzk;

namespace {

/// The ops that may have become dead.
class Suspects {
public:
  void add(Operation *op) {
    if (pending.insert(op).second)
      order.push_back(op);
  }

  /// Null if none is left.
  Operation *take() {
    while (!order.empty())
      if (Operation *op = order.pop_back_val(); pending.erase(op))
        return op;
    return nullptr;
  }

  /// Erases `op`, and suspects its producers.
  void erase(Operation *op) {
    op->walk([&](Operation *nested) {
      for (Value operand : nested->getOperands())
        if (Operation *producer = operand.getDefiningOp())
          add(producer);
    });
    op->walk([&](Operation *nested) { pending.erase(nested); });
    op->erase();
  }

private:
  /// May hold erased ops, which are not `pending`.
  SmallVector<Operation *> order;
  DenseSet<Operation *> pending;
};

} // namespace

void assay::llzk::removeWriteOnlyArrays(Operation *root, StringRef allocator) {
  auto allocates = [&](Operation *op) {
    return op->getName().getStringRef() == allocator &&
           isa<ArrayType>(op->getResult(0).getType());
  };
  Suspects suspects;
  root->walk([&](Operation *op) {
    if (allocates(op))
      suspects.add(op);
  });
  while (Operation *op = suspects.take()) {
    if (allocates(op) && llvm::all_of(op->getUsers(), llvm::IsaPred<WriteOp>))
      for (Operation *write : llvm::make_early_inc_range(op->getUsers()))
        suspects.erase(write);
    if (isOpTriviallyDead(op))
      suspects.erase(op);
  }
}
