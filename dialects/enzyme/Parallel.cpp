#include "dialects/enzyme/Parallel.h"

#include "dialects/arith/semantics/Floats.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace assay;
using namespace mlir;

/// The parallel loops between an access and its handle, innermost first.
static SmallVector<Operation *> parallelLoopsAround(Operation *access) {
  SmallVector<Operation *> loops;
  Region *home = access->getOperand(0).getParentRegion();
  for (Region *region = access->getParentRegion(); region && region != home;
       region = region->getParentRegion())
    if (hasTrait(region->getParentOp(), Trait::ParallelLoop))
      loops.push_back(region->getParentOp());
  return loops;
}

bool assay::isSharedByIterations(Value handle) {
  return llvm::any_of(handle.getUses(), [](OpOperand &use) {
    return use.getOperandNumber() == 0 &&
           !parallelLoopsAround(use.getOwner()).empty();
  });
}

void assay::initSharedHandle(Translator &t, Value handle, bool isCache) {
  const TypeInfo &element = *t.info(handle.getType()).element;
  bool isOnlyAccessed = llvm::all_of(handle.getUsers(), [](Operation *user) {
    return user->getName().getDialectNamespace() == "enzyme";
  });
  if (element.kind == TypeInfo::Tensor || !isOnlyAccessed)
    return t.unsupported("this handle, which parallel iterations share");
  core::Pointer cell{
      t.alloc(
          core::BlockKind::Value,
          t.i64(isCache ? 4 : static_cast<int64_t>(element.elementBytes()))),
      t.i64(0)};
  if (isCache)
    t.store(cell, t.constant(32, 0));
  t.bind(handle, cell.block);
}

// A cache is a list of blocks, with the last push first. Each holds the next
// block, the indices of its iteration, and the value.
static constexpr int64_t indexBytes = 8, maxParallelIndices = 6,
                         entryHeader = indexBytes * (1 + maxParallelIndices);

static Scalars iterationOf(Translator &t, Operation *access) {
  Scalars indices;
  for (Operation *loop : parallelLoopsAround(access)) {
    if (!isa<LoopLikeOpInterface>(loop))
      t.unsupported("a cache that threads share");
    for (Value argument : loop->getRegion(0).getArguments())
      if (argument.getType().isIndex())
        indices.push_back(t.scalar(argument));
  }
  if (indices.size() > maxParallelIndices)
    t.unsupported("a cache in so many parallel loops");
  indices.resize(maxParallelIndices, t.i64(0));
  return indices;
}

void assay::pushInParallel(Translator &t, Operation *op,
                           const TypeInfo &element) {
  core::Pointer head{t.scalar(op->getOperand(0)), t.i64(0)};
  core::Pointer entry{t.alloc(core::BlockKind::Value,
                              t.i64(entryHeader + static_cast<int64_t>(
                                                      element.elementBytes()))),
                      t.i64(0)};
  t.store(entry, t.load(head, 32));
  storeParts(entry + indexBytes, iterationOf(t, op));
  storeParts(entry + entryHeader, t.parts(op->getOperand(1)));
  t.store(head, entry.block);
}

void assay::popInParallel(Translator &t, Operation *op,
                          const TypeInfo &element) {
  Scalars indices = iterationOf(t, op);
  core::Pointer before{t.copy(t.scalar(op->getOperand(0))), t.i64(0)},
      entry{t.variable(32), t.i64(0)};
  t.loopWhile(
      [&] {
        t.assign(entry.block, t.load(before, 32));
        t.undefinedIf(t.isZero(entry.block),
                      "pop of a cache that its iteration has not pushed");
        Scalar differs = t.boolean(false);
        core::Pointer place = entry;
        for (Scalar index : indices) {
          place = place + indexBytes;
          differs = differs | t.ne(t.load(place, 64), index);
        }
        return differs;
      },
      [&] { t.assign(before.block, entry.block); });
  t.bind(op->getResult(0), loadParts(entry + entryHeader, element));
  t.store(before, t.load(entry, 32));
  t.perform(core::Op::Discard, entry.block);
}

/// What `set` adds to its gradient, if it only does that.
static Value contributionOf(Operation *set) {
  Operation *sum = set->getOperand(1).getDefiningOp();
  if (!isa_and_nonnull<arith::AddFOp, arith::AddIOp>(sum) || !sum->hasOneUse())
    return nullptr;
  for (unsigned side : {0, 1})
    if (Operation *get = sum->getOperand(side).getDefiningOp();
        get && get->getName().getStringRef() == "enzyme.get" &&
        get->hasOneUse() && get->getBlock() == set->getBlock() &&
        get->getOperand(0) == set->getOperand(0))
      return sum->getOperand(1 - side);
  return nullptr;
}

void assay::setInParallel(Translator &t, Operation *op,
                          const TypeInfo &element) {
  core::Pointer cell{t.scalar(op->getOperand(0)), t.i64(0)};
  SmallVector<Operation *> loops = parallelLoopsAround(op);
  if (loops.empty())
    return storeParts(cell, t.parts(op->getOperand(1)));
  // In the loop, each get must be that of a set right after it.
  int64_t unpaired = 0;
  for (Operation *access : op->getOperand(0).getUsers())
    if (loops.back()->isAncestor(access))
      unpaired += access->getNumResults() ? 1 : -1;
  Value contribution = contributionOf(op);
  if (!contribution || unpaired != 0)
    return t.unsupported(
        "a gradient that parallel iterations do more than add to");
  FreedomScope anyOrder(t, core::Reassociate);
  Scalars sums = loadParts(cell, element);
  for (auto [sum, term, part] :
       llvm::zip(sums, t.parts(contribution), element.parts))
    sum = part.format == core::Format::Integer
              ? sum + term
              : floatOp(t, core::Op::FAdd, part.format, {}, {sum, term});
  storeParts(cell, sums);
}
