// The ops on scalable vectors, and what they become once vscale is fixed.

#include "dialects/vector/Dialect.h"
#include "oracles/translate/FixedScale.h"
#include "oracles/translate/Translator.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace assay;

/// The place of `piece` in `whole`, at the position of vector.scalable.extract
/// or vector.scalable.insert. One that does not fit is undefined.
static MutableArrayRef<Scalar> pieceOf(Translator &t, Scalars &whole,
                                       uint64_t position, Type piece) {
  size_t count = t.info(piece).parts.size();
  bool fits = count <= whole.size() && position <= whole.size() - count;
  t.undefinedIf(t.boolean(!fits), "index out of bounds");
  return MutableArrayRef(whole).slice(fits ? position : 0,
                                      std::min(count, whole.size()));
}

/// Only a copy of the program with a fixed scale gets this far.
void assay::addScalableOps(SemanticsTable &table) {
  table.op("vector.vscale",
           [](Translator &t, Operation *) { t.unsupported("vscale"); });
  table.op<vector::ScalableExtractOp>(
      [](Translator &t, vector::ScalableExtractOp op) {
        Scalars whole = t.parts(op.getSource());
        t.bind(op, pieceOf(t, whole, op.getPos(), op.getType()));
      });
  table.op<vector::ScalableInsertOp>([](Translator &t,
                                        vector::ScalableInsertOp op) {
    Scalars whole = t.parts(op.getDest());
    Value piece = op.getValueToStore();
    for (auto [lane, value] : llvm::zip(
             pieceOf(t, whole, op.getPos(), piece.getType()), t.parts(piece)))
      lane = value;
    t.bind(op, whole);
  });
}

void assay::addVectorScaling(ScaleTable &table) {
  table.readers["vector.vscale"] = "arith.constant";
  table.attributes["vector.scalable.extract"] = [](Operation *op,
                                                   unsigned vscale) {
    scalePosition(cast<vector::ScalableExtractOp>(op), op->getResult(0),
                  vscale);
  };
  table.attributes["vector.scalable.insert"] = [](Operation *op,
                                                  unsigned vscale) {
    scalePosition(cast<vector::ScalableInsertOp>(op), op->getOperand(0),
                  vscale);
  };
  table.attributes["vector.constant_mask"] = [](Operation *op,
                                                unsigned vscale) {
    auto mask = cast<vector::ConstantMaskOp>(op);
    mask.setMaskDimSizes(
        scaledSizes(mask.getMaskDimSizes(), mask.getType(), vscale));
  };
}
