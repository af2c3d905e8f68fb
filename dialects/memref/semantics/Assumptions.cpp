// The ops of the memref dialect that state an assumption.

#include "dialects/memref/Dialect.h"
#include "oracles/translate/Translator.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace assay;

using core::Pointer;

/// These ops are pure, so a target may run them early, and only their results
/// suffer. In a source they are preconditions.
static void bindAssuming(Translator &t, Operation *op, Scalar breaks,
                         const char *reason) {
  if (!t.module.isTarget())
    t.undefinedIf(breaks, reason);
  for (auto [operand, result] :
       llvm::zip(op->getOperands(), op->getResults())) {
    Scalars parts = t.parts(operand);
    if (t.module.isTarget())
      parts[0] = t.poisonIf(breaks, parts[0]);
    t.bind(result, parts);
  }
}

static void translateAssumeAlignment(Translator &t,
                                     memref::AssumeAlignmentOp op) {
  // The description speaks of the buffer, and the lowering of the first
  // element. A source promises both, and a target owes one.
  View view = t.view(op.getMemref());
  Scalar first = t.isAligned(view.first(), op.getAlignment());
  Scalar base = t.isAligned({view.block, view.base}, op.getAlignment());
  bindAssuming(t, op, ~(t.module.isStrict() ? first & base : first | base),
               "a memref is not aligned as assumed");
}

static Scalar shareBytes(Translator &t, const View &a, const View &b) {
  Scalar shares = t.copy(t.boolean(false));
  t.ifThen(t.eq(a.block, b.block), [&] {
    Scalar size = t.sizeOf(a.block);
    Scalar marks = t.alloc(core::BlockKind::Value, size);
    t.fillBytes({marks, t.i64(0)}, size, t.constant(8, 0));
    auto forEachByte = [&](const View &view,
                           function_ref<void(Pointer)> visit) {
      t.loopNest(view.sizes, [&](ArrayRef<Scalar> indices) {
        t.loop(t.i64(view.element->elementBytes()), [&](Scalar byte) {
          Scalar offset = view.at(indices).offset + byte;
          t.ifThen(t.ult(offset, size), [&] { visit({marks, offset}); });
        });
      });
    };
    forEachByte(a, [&](Pointer mark) { t.store(mark, t.boolean(true)); });
    forEachByte(
        b, [&](Pointer mark) { t.assign(shares, shares | t.load(mark, 1)); });
    t.perform(core::Op::Discard, marks);
    // The lowering says of their first elements that they differ.
    if (t.module.isStrict())
      t.assign(shares, shares | t.eq(a.first().offset, b.first().offset));
  });
  return shares;
}

static void translateDistinctObjects(Translator &t, Operation *op) {
  Scalar overlap = t.boolean(false);
  for (auto [index, later] : llvm::enumerate(op->getOperands()))
    for (Value earlier : op->getOperands().take_front(index))
      overlap = overlap | shareBytes(t, t.view(earlier), t.view(later));
  bindAssuming(t, op, overlap, "memrefs that are assumed distinct overlap");
}

void assay::addMemRefAssumptions(SemanticsTable &table) {
  table.op<memref::AssumeAlignmentOp>(translateAssumeAlignment);
  table.op("memref.distinct_objects", translateDistinctObjects);
}
