// The ops that move vectors from and to tensors and memrefs.

#include "dialects/vector/semantics/Lanes.h"
#include "oracles/translate/AffineEvaluator.h"
#include "oracles/translate/Layouts.h"
#include "oracles/translate/Shaped.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace assay {

using core::Op;

namespace {
/// One element of a buffer, which an op accesses if it `isActive`.
struct ElementAccess {
  Scalar isActive;
  Scalars indices;
  /// What the op promises of its address.
  uint64_t alignment = 1;
};

/// The elements that an op accesses, in the order of its vector's lanes.
struct VectorAccess {
  /// An element that is not active comes from `fallback`, which has the lanes
  /// of the whole vector, or those of one element.
  Scalars read(Translator &t, ArrayRef<Scalar> fallback,
               uint16_t flags = 0) const;
  void write(Translator &t, ArrayRef<Scalar> lanes) const;
  core::Pointer placeOf(const ElementAccess &element) const {
    if (checksIndices)
      view.requireInBounds(element.indices);
    core::Pointer place = view.at(element.indices);
    requireAligned(place, element.alignment);
    return place;
  }

  View view;
  /// If not, an index may pass the end of its dimension, within the block.
  bool checksIndices = true;
  std::vector<ElementAccess> elements;
};
} // namespace

Scalars VectorAccess::read(Translator &t, ArrayRef<Scalar> fallback,
                           uint16_t flags) const {
  size_t count = view.element->parts.size();
  Scalars lanes;
  for (const ElementAccess &element : elements) {
    auto load = [&] {
      return loadParts(placeOf(element), *view.element, flags);
    };
    if (t.knownInt(element.isActive).value_or(0)) {
      lanes.append(load());
      continue;
    }
    Scalars value =
        t.copy(fallback.slice(lanes.size() % fallback.size(), count));
    t.ifThen(element.isActive, [&] { t.assign(value, load()); });
    lanes.append(value);
  }
  return lanes;
}

void VectorAccess::write(Translator &t, ArrayRef<Scalar> lanes) const {
  size_t count = view.element->parts.size();
  for (const ElementAccess &element : elements) {
    t.ifThen(element.isActive,
             [&] { storeParts(placeOf(element), lanes.take_front(count)); });
    lanes = lanes.drop_front(count);
  }
}

/// The dimensions of `type` that are not those of the buffer's elements.
static ArrayRef<int64_t> outerShape(VectorType type, const View &view) {
  auto element = dyn_cast<VectorType>(view.element->type);
  return type.getShape().drop_back(
      element ? std::min(element.getRank(), type.getRank()) : 0);
}

/// Whether a vector is a whole number of the buffer's elements.
static bool isMadeOfElements(Translator &t, VectorType type, const View &view) {
  if (getElementTypeOrSelf(view.element->type) == type.getElementType() &&
      ShapedType::getNumElements(outerShape(type, view)) *
              view.element->parts.size() ==
          t.info(type).parts.size())
    return true;
  t.unsupported("a vector access that reinterprets the buffer's elements");
  return false;
}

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

static uint64_t statedAlignmentOf(Operation *op) {
  auto alignment = op->getAttrOfType<IntegerAttr>("alignment");
  return alignment ? llvm::bit_floor(alignment.getValue().getLimitedValue())
                   : 1;
}

/// An access whose elements all lie at `start`, for the caller to spread out.
/// The lowerings let an index run on into the next row, as no description
/// allows.
static VectorAccess planAt(Translator &t, Operation *op, const View &view,
                           const Scalars &start, VectorType type, Value mask) {
  VectorAccess access{view, t.module.isStrict()};
  if (llvm::any_of(op->getOperandTypes(), lacksStrides))
    t.unsupported("a vector access to a layout without strides");
  if (!isMadeOfElements(t, type, view))
    return access;
  // Nothing says whether a start that is not accessed must be aligned.
  if (mask && t.module.isStrict())
    requireAligned(view.at(start), statedAlignmentOf(op));
  access.elements.assign(ShapedType::getNumElements(outerShape(type, view)),
                         {t.boolean(true), start});
  if (mask)
    for (auto [element, isSet] : llvm::zip(access.elements, t.parts(mask)))
      element.isActive = isSet;
  return access;
}

/// The vector's dimensions run along the last ones of the memref.
static VectorAccess planBox(Translator &t, Operation *op, Value memref,
                            const Scalars &start, VectorType type,
                            Value mask = {}) {
  VectorAccess access = planAt(t, op, t.view(memref), start, type, mask);
  ArrayRef<int64_t> shape = outerShape(type, access.view);
  if (ShapedType::getNumElements(
          shape.drop_back(std::min(shape.size(), start.size()))) != 1)
    t.unsupported("a vector with more dimensions than its memref");
  if (t.module.failure)
    return access;
  auto element = access.elements.begin();
  element->alignment = statedAlignmentOf(op);
  forEachLane(shape, [&](LanePosition position) {
    for (auto [index, step] :
         llvm::zip(llvm::reverse(element++->indices), llvm::reverse(position)))
      index = index + step;
  });
  return access;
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
  addLaneOp<affine::AffineVectorLoadOp>(
      table, [](Translator &t, affine::AffineVectorLoadOp op) {
        t.bind(op, planBox(t, op, op.getMemRef(),
                           applyMap(t, op.getMap(), op.getIndices()),
                           op.getVectorType())
                       .read(t, {}));
      });
  addLaneOp<affine::AffineVectorStoreOp>(
      table, [](Translator &t, affine::AffineVectorStoreOp op) {
        planBox(t, op, op.getMemRef(),
                applyMap(t, op.getMap(), op.getIndices()), op.getVectorType())
            .write(t, t.parts(op.getValue()));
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

void addVectorMemorySemantics(SemanticsTable &table) {
  addLaneOp(table, translateTransferRead);
  addLaneOp(table, translateTransferWrite);
  addUnmaskedAccesses(table);
  addMaskedAccesses(table);
  addLaneOp(table, translateTypeCast);
}

} // namespace assay
