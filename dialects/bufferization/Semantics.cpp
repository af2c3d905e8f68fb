// The bufferization dialect, where tensors and memrefs meet.

#include "oracles/translate/Shaped.h"

#include "mlir/Analysis/AliasAnalysis/LocalAliasAnalysis.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;

namespace assay {

using core::BlockKind;
using core::Op;

/// What One-Shot Bufferize gives its buffers.
static constexpr uint64_t bufferAlignment = 64;

/// Binds a memref to `view`, if that has the layout which its type fixes.
static void bindWithLayout(Translator &t, Value memref, const View &view) {
  const TypeInfo &type = t.info(memref.getType());
  t.bind(memref, view);
  Scalar differs = t.boolean(false);
  for (auto [part, actual] : llvm::zip(type.parts, view.toParts(type)))
    if (part.fixed)
      differs = differs | t.ne(actual, t.constant(part.width, *part.fixed));
  t.giveUpIf(differs, "a new buffer whose type fixes a layout with gaps");
}

/// The tensor is a snapshot of the buffer.
static void translateToTensor(Translator &t, bufferization::ToTensorOp op) {
  View buffer = t.view(op.getBuffer());
  t.bind(op, buffer.clone(BlockKind::Value));
  if (!op.getWritable() || !t.module.isStrict())
    return;
  // Bufferization is free to compute in a writable buffer.
  View scratch = newTensor(t, op.getType(), buffer.sizes);
  buffer.copyFrom(scratch);
  scratch.discard();
}

/// The future buffer of a tensor is the one that it was made from, if any.
static void translateToBuffer(Translator &t, bufferization::ToBufferOp op) {
  auto origin = op.getTensor().getDefiningOp<bufferization::ToTensorOp>();
  if (origin && origin.getBuffer().getType() == op.getType() &&
      !(origin.getWritable() && t.module.isStrict()))
    return t.bind(op, t.parts(origin.getBuffer()));
  bindWithLayout(
      t, op, t.view(op.getTensor()).clone(BlockKind::Copy, bufferAlignment));
}

/// The op knows an allocation by its address. Arguments that overlap at other
/// addresses are not both one.
static void excludeOverlaps(Translator &t, bufferization::DeallocOp op) {
  for (auto [memref, condition] :
       llvm::zip(op.getMemrefs(), t.parts(op.getConditions()))) {
    View freed = t.view(memref);
    for (Value other : llvm::concat<Value>(op.getMemrefs(), op.getRetained()))
      if (View view = t.view(other); other != memref)
        t.excludeIf(condition & t.hasKind(freed.block, BlockKind::Argument) &
                        t.eq(freed.block, view.block) &
                        ~t.eq(freed.base, view.base),
                    "a freed argument overlaps another buffer in part");
  }
}

static void translateDealloc(Translator &t, bufferization::DeallocOp op) {
  if (t.module.isStrict())
    excludeOverlaps(t, op);
  Scalars blocks, conditions = t.parts(op.getConditions());
  for (Value memref : op.getMemrefs())
    blocks.push_back(t.view(memref).block);
  Scalars frees = conditions;
  for (auto [retained, result] :
       llvm::zip(op.getRetained(), op.getUpdatedConditions())) {
    Scalar isOwned = t.boolean(false);
    for (auto [block, condition, isFreed] :
         llvm::zip(blocks, conditions, frees)) {
      Scalar aliases = t.eq(block, t.view(retained).block);
      isOwned = isOwned | (aliases & condition);
      isFreed = isFreed & ~aliases;
    }
    t.bind(result, isOwned);
  }
  for (size_t index = 0; index < blocks.size(); ++index) {
    // An earlier alias whose condition is false may or may not prevent this.
    for (size_t earlier = 0; earlier < index; ++earlier)
      frees[index] = frees[index] & ~(t.eq(blocks[earlier], blocks[index]) &
                                      (t.module.isStrict() ? conditions[earlier]
                                                           : t.boolean(true)));
    t.ifThen(frees[index], [&] { t.perform(Op::Free, blocks[index]); });
  }
}

/// Whether `op` may write to the source or the result of `clone`.
static bool mayMutate(Operation *op, bufferization::CloneOp clone) {
  auto overlaps = [&](Value buffer) {
    LocalAliasAnalysis analysis;
    return isa<BaseMemRefType>(buffer.getType()) &&
           (!analysis.alias(buffer, clone.getInput()).isNo() ||
            !analysis.alias(buffer, clone).isNo());
  };
  return !isa<bufferization::CloneOp>(op) &&
         llvm::any_of(op->getOperands(), [&](Value operand) {
           return (isa<CallOpInterface>(op) ||
                   hasEffect<MemoryEffects::Write>(op, operand)) &&
                  overlaps(operand);
         });
}

/// A clone may be an alias, so a later write to either side is undefined.
static void translateClone(Translator &t, bufferization::CloneOp op) {
  bool isMutated = false;
  for (Operation *at = op; t.module.isStrict() && at->getParentOp() &&
                           !isa<FunctionOpInterface>(at);
       at = at->getParentOp()) {
    bool repeats = isa<LoopLikeOpInterface>(at->getParentOp()) ||
                   !at->getParentRegion()->hasOneBlock();
    for (Operation &other : at->getParentRegion()->getOps())
      if (repeats || at->isBeforeInBlock(&other))
        other.walk(
            [&](Operation *inner) { isMutated |= mayMutate(inner, op); });
  }
  t.giveUpIf(t.boolean(isMutated),
             "a clone or its source may be written after the cloning");
  bindWithLayout(t, op, t.view(op.getInput()).clone(BlockKind::Copy, 16));
}

void addBufferizationSemantics(SemanticsTable &table) {
  table.op<bufferization::AllocTensorOp>([](Translator &t,
                                            bufferization::AllocTensorOp op) {
    if (Value copy = op.getCopy())
      return t.bind(op, t.view(copy).clone(BlockKind::Value));
    t.bind(op,
           newTensor(t, op.getType(),
                     t.sizes(op.getType().getShape(), op.getDynamicSizes())));
  });
  table.ignore("bufferization.dealloc_tensor");
  table.op<bufferization::ToTensorOp>(translateToTensor);
  table.op<bufferization::ToBufferOp>(translateToBuffer);
  table.op<bufferization::CloneOp>(translateClone);
  table.op<bufferization::MaterializeInDestinationOp>(
      [](Translator &t, bufferization::MaterializeInDestinationOp op) {
        View source = t.view(op.getSource());
        View destination = t.takeView(op.getDestMutable());
        if (source.rank() != destination.rank())
          return t.unsupported("a destination with or without a rank alone");
        destination.copyFrom(source);
        for (Value result : op->getResults())
          t.bind(result, destination);
      });
  table.op<bufferization::DeallocOp>(translateDealloc);
}

} // namespace assay
