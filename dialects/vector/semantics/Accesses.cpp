// The ops that move vectors from and to tensors and memrefs.

#include "dialects/vector/Dialect.h"
#include "dialects/vector/semantics/Masks.h"
#include "oracles/translate/Shaped.h"
#include "oracles/translate/VectorAccess.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace assay {

using core::Op;

template <typename OpT>
static VectorAccess planTransfer(Translator &t, OpT op, const View &view) {
  AffineMap map = op.getPermutationMap();
  Scalars start = t.parts(op.getIndices());
  bool isStrict = t.module.isStrict();
  // For each dimension of the buffer, the vector's that runs along it, or -1.
  SmallVector<int> vectorDims(view.rank(), -1);
  for (auto [vectorDim, expr] : llvm::enumerate(map.getResults()))
    if (auto dim = dyn_cast<AffineDimExpr>(expr))
      vectorDims[dim.getPosition()] = vectorDim;
  for (auto [vectorDim, index, size] : llvm::zip(vectorDims, start, view.sizes))
    if (isStrict && vectorDim < 0)
      t.require(Op::ULt, index, size, "out-of-bounds index");
    else if (isStrict)
      t.require(Op::SLe, t.i64(0), index,
                "a transfer starts before its buffer");

  std::optional<Lanes> masks[] = {enclosingMask(t, op), std::nullopt};
  if (op.getMask())
    masks[1].emplace(t, op.getMask());
  for (const std::optional<Lanes> &mask : masks)
    if (mask)
      t.forbidPoison(mask->values);
  VectorAccess access{view};
  forEachLane(outerShape(op.getVectorType(), view), [&](LanePosition position) {
    ElementAccess element{t.boolean(true), start};
    // A mask has the dimensions of the buffer, in the buffer's order.
    SmallVector<int64_t> maskPosition;
    for (auto [vectorDim, index, size] :
         llvm::zip(vectorDims, element.indices, view.sizes)) {
      if (vectorDim < 0)
        continue;
      maskPosition.push_back(position[vectorDim]);
      index = index + position[vectorDim];
      if (!op.isDimInBounds(vectorDim))
        element.isActive = element.isActive & t.ult(index, size);
    }
    for (const std::optional<Lanes> &mask : masks)
      if (mask)
        element.isActive =
            t.select(element.isActive, (*mask)[maskPosition], t.boolean(false));
    access.elements.push_back(std::move(element));
  });
  return access;
}

static void translateTransferRead(Translator &t, vector::TransferReadOp op) {
  View view = t.view(op.getBase());
  if (isMadeOfElements(t, op.getVectorType(), view))
    t.bind(op, planTransfer(t, op, view)
                   .read(t, t.parts(op.getPadding()),
                         readFlagsOf(t, op.getBase())));
}

static void translateTransferWrite(Translator &t, vector::TransferWriteOp op) {
  View view = t.takeView(op.getBaseMutable());
  if (!isMadeOfElements(t, op.getVectorType(), view))
    return;
  planTransfer(t, op, view).write(t, t.parts(op.getValueToStore()));
  for (Value result : op->getResults())
    t.bind(result, view);
}

/// Each lane lies at its own distance along the last dimension.
template <typename OpT>
static VectorAccess planIndexed(Translator &t, OpT op, const View &view) {
  VectorAccess access = planAt(t, op, view, t.parts(op.getOffsets()),
                               op.getVectorType(), op.getMask());
  if (view.rank() == 0) {
    t.unsupported("a gather or a scatter on a buffer of rank 0");
    return access;
  }
  uint64_t alignment = statedAlignmentOf(op);
  Scalar startIsAligned =
      alignment > 1 ? t.isAligned(view.at(t.parts(op.getOffsets())), alignment)
                    : t.boolean(true);
  for (auto [element, distance] :
       llvm::zip(access.elements, t.parts(op.getIndices()))) {
    element.indices.back() = element.indices.back() + t.sext(distance, 64);
    // The description may mean the start alone; the lowering means each lane.
    // A source promises both, and a target owes one.
    if (t.module.isStrict())
      element.alignment = alignment;
    else if (alignment > 1)
      t.ifThen(element.isActive, [&, &element = element] {
        t.undefinedIf(~(startIsAligned |
                        t.isAligned(view.at(element.indices), alignment)),
                      "misaligned access");
      });
  }
  return access;
}

/// The active lanes lie side by side.
template <typename OpT>
static VectorAccess planCompressed(Translator &t, OpT op) {
  VectorAccess access =
      planAt(t, op, t.view(op.getBase()), t.parts(op.getIndices()),
             op.getVectorType(), op.getMask());
  if (op.getVectorType().getRank() != 1 || access.view.rank() == 0) {
    t.unsupported("a compressed access that is not one-dimensional");
    return access;
  }
  if (!access.elements.empty())
    access.elements.front().alignment = statedAlignmentOf(op);
  Scalar distance = t.i64(0);
  for (ElementAccess &element : access.elements) {
    element.indices.back() = element.indices.back() + distance;
    distance = distance + t.zext(element.isActive, 64);
  }
  return access;
}

static void translateVectorGather(Translator &t, vector::GatherOp op) {
  VectorAccess access = planIndexed(t, op, t.view(op.getBase()));
  Scalars fallback = t.parts(op.getPassThru());
  if (std::optional<Lanes> mask = enclosingMask(t, op))
    for (auto [element, other, isSet] :
         llvm::zip(access.elements, fallback, mask->values)) {
      element.isActive = t.select(isSet, element.isActive, isSet);
      other = t.select(isSet, other, t.unspecified(other.width));
    }
  t.bind(op, access.read(t, fallback, readFlagsOf(t, op.getBase())));
}

static void translateVectorScatter(Translator &t, vector::ScatterOp op) {
  VectorAccess access = planIndexed(t, op, t.takeView(op.getBaseMutable()));
  Scalars lanes = t.parts(op.getValueToStore());
  if (!t.module.isStrict()) {
    access.write(t, lanes);
  } else {
    // Two lanes with one index are undefined, as two racing iterations are.
    t.perform(Op::ParallelBegin);
    for (auto [element, lane] : llvm::zip(access.elements, lanes)) {
      t.perform(Op::IterationBegin);
      t.ifThen(element.isActive, [&] {
        storeParts(access.placeOf(element), lane, core::Watched);
      });
    }
    t.perform(Op::ParallelEnd);
  }
  for (Value result : op->getResults())
    t.bind(result, access.view);
}

static void translateTypeCast(Translator &t, vector::TypeCastOp op) {
  t.bind(op, View::dense(t.view(op.getMemref()).first(),
                         *t.info(op.getType()).element,
                         t.sizes(op.getType().getShape(), {})));
}

static void addUnmaskedAccesses(SemanticsTable &table) {
  addLaneOp<vector::LoadOp>(table, [](Translator &t, vector::LoadOp op) {
    t.bind(op, planBox(t, op, op.getBase(), t.parts(op.getIndices()),
                       op.getVectorType())
                   .read(t, {}));
  });
  addLaneOp<vector::StoreOp>(table, [](Translator &t, vector::StoreOp op) {
    planBox(t, op, op.getBase(), t.parts(op.getIndices()), op.getVectorType())
        .write(t, t.parts(op.getValueToStore()));
  });
}

static void addMaskedAccesses(SemanticsTable &table) {
  addLaneOp<vector::MaskedLoadOp>(
      table, [](Translator &t, vector::MaskedLoadOp op) {
        t.bind(op, planBox(t, op, op.getBase(), t.parts(op.getIndices()),
                           op.getVectorType(), op.getMask())
                       .read(t, t.parts(op.getPassThru())));
      });
  addLaneOp<vector::MaskedStoreOp>(
      table, [](Translator &t, vector::MaskedStoreOp op) {
        planBox(t, op, op.getBase(), t.parts(op.getIndices()),
                op.getVectorType(), op.getMask())
            .write(t, t.parts(op.getValueToStore()));
      });
  addLaneOp<vector::ExpandLoadOp>(
      table, [](Translator &t, vector::ExpandLoadOp op) {
        t.bind(op, planCompressed(t, op).read(t, t.parts(op.getPassThru())));
      });
  addLaneOp<vector::CompressStoreOp>(
      table, [](Translator &t, vector::CompressStoreOp op) {
        planCompressed(t, op).write(t, t.parts(op.getValueToStore()));
      });
  addLaneOp(table, translateVectorGather);
  addLaneOp(table, translateVectorScatter);
}

void addVectorAccesses(SemanticsTable &table) {
  addLaneOp(table, translateTransferRead);
  addLaneOp(table, translateTransferWrite);
  addUnmaskedAccesses(table);
  addMaskedAccesses(table);
  addLaneOp(table, translateTypeCast);
}

} // namespace assay
