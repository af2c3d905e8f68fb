#include "plugins/cache/LoopCaches.h"

#include "plugins/cache/RegionOps.h"
#include "plugins/cache/Transfer.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace assay::cache;

static bool takesOnlyOutsideValues(Operation *op) {
  return llvm::none_of(op->getOperands(), [&](Value operand) {
    return operand.getParentBlock() == op->getBlock();
  });
}

void assay::cache::hoistInvariants(Operation *loop, const Rules &rules) {
  if (loop->hasAttr("enzyme.disable_licm"))
    return;
  for (Operation &op : llvm::make_early_inc_range(loop->getRegion(0).front()))
    if (takesOnlyOutsideValues(&op) && rules.isHoistable(&op))
      op.moveBefore(loop);
}

static LoopRange rangeOf(ImplicitLocOpBuilder &builder, Operation *op) {
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return {loop.getLowerBound(), loop.getUpperBound(), loop.getStep(),
            loop.getUnsignedCmp()};
  auto loop = cast<affine::AffineForOp>(op);
  return {lowerAffineLowerBound(loop, builder),
          lowerAffineUpperBound(loop, builder),
          arith::ConstantIndexOp::create(builder, loop.getStepAsInt())};
}

static Value iterationNumber(ImplicitLocOpBuilder &builder,
                             const LoopRange &range, Value inductionVar) {
  return builder.createOrFold<arith::DivUIOp>(
      builder.createOrFold<arith::SubIOp>(inductionVar, range.lower),
      range.step);
}

static Value asIndex(ImplicitLocOpBuilder &builder, Value count) {
  if (count.getType().isIndex())
    return count;
  return builder.createOrFold<arith::IndexCastUIOp>(builder.getIndexType(),
                                                    count);
}

static bool fitsInSlot(Type type) {
  if (auto tensor = dyn_cast<RankedTensorType>(type))
    return tensor.hasStaticShape() && !tensor.getEncoding();
  return MemRefType::isValidElementType(type);
}

namespace {

/// One slot of a buffer whose slots are themselves tensors or memrefs.
struct SlotSlice {
  SlotSlice(ImplicitLocOpBuilder &builder, Value buffer, Value slot) {
    auto type = cast<ShapedType>(buffer.getType());
    offsets.assign(type.getRank(), builder.getIndexAttr(0));
    offsets.front() = slot;
    strides.assign(type.getRank(), builder.getIndexAttr(1));
    sizes.push_back(builder.getIndexAttr(1));
    // Only memrefs have dynamic sizes here.
    for (int64_t dim = 1; dim < type.getRank(); ++dim) {
      if (type.isDynamicDim(dim))
        sizes.push_back(
            memref::DimOp::create(builder, buffer, dim).getResult());
      else
        sizes.push_back(builder.getIndexAttr(type.getDimSize(dim)));
    }
  }

  SmallVector<OpFoldResult> offsets, sizes, strides;
};

/// Forward iteration k writes slot k of each buffer. Of N reverse iterations,
/// number k reads slot N - 1 - k.
class LoopLifter {
public:
  LoopLifter(const Crossing &crossing, Transfer &transfer,
             OwnBuffers &ownBuffers, const Rules &rules)
      : crossing(crossing), transfer(transfer), ownBuffers(ownBuffers),
        rules(rules), location(crossing.forward()->getLoc()),
        reader(ImplicitLocOpBuilder::atBlockBegin(location, crossing.to)) {}

  void run() {
    numberForwardIterations();
    ReversePosition position = locateReverseIteration();
    readSlot = asIndex(reader, position.forwardIteration);

    IRMapping counterparts;
    if (transfer.needsInductionVar())
      counterparts.map(crossing.from->getArgument(0),
                       rules.forwardInductionVar(reader, position));
    for (Value value : transfer.stored())
      counterparts.map(value, store(value));
    transfer.finish(reader, counterparts);

    for (auto [inner, view] : mergedBuffers) {
      ownBuffers.erase(inner);
      inner->replaceAllUsesWith(ValueRange(view));
      inner->erase();
    }
  }

private:
  ImplicitLocOpBuilder before(Operation *op) { return {location, op}; }

  void numberForwardIterations() {
    ImplicitLocOpBuilder outside = before(crossing.forward());
    LoopRange range = rangeOf(outside, crossing.forward());
    slots = asIndex(outside, rules.tripCount(outside, range));
    ImplicitLocOpBuilder inside = before(&crossing.from->front());
    writeSlot = asIndex(
        inside, iterationNumber(inside, range, crossing.from->getArgument(0)));
  }

  ReversePosition locateReverseIteration() {
    ImplicitLocOpBuilder outside = before(crossing.reverse());
    LoopRange range = rangeOf(outside, crossing.reverse());
    Value inductionVar = crossing.to->getArgument(0);
    Value one = arith::ConstantOp::create(
        outside, outside.getIntegerAttr(inductionVar.getType(), 1));
    Value last = outside.createOrFold<arith::SubIOp>(
        rules.tripCount(outside, range), one);
    Value iteration = iterationNumber(reader, range, inductionVar);
    return {range, inductionVar, iteration,
            reader.createOrFold<arith::SubIOp>(last, iteration)};
  }

  /// The shape and the dynamic sizes of a buffer with slots of the given ones.
  std::pair<SmallVector<int64_t>, SmallVector<Value>>
  bufferShape(ArrayRef<int64_t> slotShape, ValueRange slotSizes = {}) {
    std::optional<int64_t> count = getConstantIntValue(slots);
    // A slice of a dimension of size zero does not verify.
    SmallVector<int64_t> shape{count && *count >= 0
                                   ? std::max<int64_t>(*count, 1)
                                   : ShapedType::kDynamic};
    SmallVector<Value> sizes(ShapedType::isDynamic(shape.front()), slots);
    llvm::append_range(shape, slotShape);
    // A loop that never runs does not use the sizes of its slots, so they may
    // be poison.
    ImplicitLocOpBuilder outside = before(crossing.forward());
    for (Value size : slotSizes) {
      Value zero = arith::ConstantIndexOp::create(outside, 0);
      Value isEmpty = outside.createOrFold<arith::CmpIOp>(
          arith::CmpIPredicate::eq, slots, zero);
      sizes.push_back(
          outside.createOrFold<arith::SelectOp>(isEmpty, zero, size));
    }
    return {shape, sizes};
  }

  /// Returns `value` as the reverse iteration sees it.
  Value store(Value value) {
    auto inner = value.getDefiningOp<memref::AllocOp>();
    if (inner && ownBuffers.contains(inner) && takesOnlyOutsideValues(inner))
      return mergeInnerBuffer(inner);
    Type type = value.getType();
    if (isa<TensorType>(type) ||
        (crossing.forward()->hasAttr("enzyme.cache_use_tensor") &&
         TensorType::isValidElementType(type)))
      return storeInTensor(value);
    return storeInMemRef(value);
  }

  /// The buffer as the forward loop sees it, and as the reverse loop does.
  std::pair<Value, Value> allocate(Type element, ArrayRef<int64_t> slotShape,
                                   ValueRange slotSizes) {
    auto [shape, sizes] = bufferShape(slotShape, slotSizes);
    ImplicitLocOpBuilder builder = before(crossing.forward());
    auto alloc = memref::AllocOp::create(
        builder, MemRefType::get(shape, element), sizes);
    ownBuffers.insert(alloc);
    Value popped = transfer.passOutside(alloc);
    builder.setInsertionPointAfter(crossing.reverse());
    memref::DeallocOp::create(builder, popped);
    return {alloc, popped};
  }

  Value storeInMemRef(Value value) {
    auto [written, read] = allocate(value.getType(), {}, {});
    ImplicitLocOpBuilder writer = before(crossing.from->getTerminator());
    memref::StoreOp::create(writer, value, written, writeSlot);
    return memref::LoadOp::create(reader, read, readSlot);
  }

  static Value viewOfSlot(ImplicitLocOpBuilder &builder, Value buffer,
                          Value slot) {
    auto type = cast<MemRefType>(buffer.getType());
    SlotSlice slice(builder, buffer, slot);
    SmallVector<int64_t> strides = type.getStridesAndOffset().first;
    auto layout =
        StridedLayoutAttr::get(type.getContext(), ShapedType::kDynamic,
                               ArrayRef(strides).drop_front());
    auto view = MemRefType::get(type.getShape().drop_front(),
                                type.getElementType(), layout);
    return memref::SubViewOp::create(builder, view, buffer, slice.offsets,
                                     slice.sizes, slice.strides);
  }

  /// Every iteration allocates a buffer of one size: they become the rows of a
  /// single one. A row differs from the old buffer only in its dynamic offset,
  /// which the views of deeper loops have already, so no other type changes.
  Value mergeInnerBuffer(memref::AllocOp inner) {
    MemRefType type = inner.getType();
    auto [written, read] = allocate(type.getElementType(), type.getShape(),
                                    inner.getDynamicSizes());
    for (Value popped : transfer.popsOf(inner))
      rules.eraseDeallocs(popped);
    ImplicitLocOpBuilder writer = before(inner);
    mergedBuffers.emplace_back(inner, viewOfSlot(writer, written, writeSlot));
    return viewOfSlot(reader, read, readSlot);
  }

  Value storeInTensor(Value value) {
    auto row = dyn_cast<RankedTensorType>(value.getType());
    auto [shape, sizes] =
        bufferShape(row ? row.getShape() : ArrayRef<int64_t>());
    ImplicitLocOpBuilder outside = before(crossing.forward());
    Value empty = tensor::EmptyOp::create(
        outside, shape, row ? row.getElementType() : value.getType(), sizes);

    Value filled =
        appendCarriedValue(crossing.forward(), empty, [&](Value into) -> Value {
          ImplicitLocOpBuilder writer = before(crossing.from->getTerminator());
          if (!row)
            return tensor::InsertOp::create(writer, value, into, writeSlot);
          SlotSlice slice(writer, into, writeSlot);
          return tensor::InsertSliceOp::create(
              writer, value, into, slice.offsets, slice.sizes, slice.strides);
        });

    Value read = transfer.passOutside(filled);
    if (!row)
      return tensor::ExtractOp::create(reader, read, readSlot);
    SlotSlice slice(reader, read, readSlot);
    return tensor::ExtractSliceOp::create(reader, row, read, slice.offsets,
                                          slice.sizes, slice.strides);
  }

  const Crossing &crossing;
  Transfer &transfer;
  OwnBuffers &ownBuffers;
  const Rules &rules;
  Location location;
  /// Builds at the start of the reverse body.
  ImplicitLocOpBuilder reader;
  Value slots, writeSlot, readSlot;
  /// Inner allocations, each with the view that will replace it.
  SmallVector<std::pair<Operation *, Value>> mergedBuffers;
};

} // namespace

/// Whether the iterations of `loop` can be counted in arithmetic of the type of
/// its induction variable.
static bool isCountable(Operation *op) {
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return !loop.getInductionVar().getType().isInteger(1);
  // Lowering rejects a division by a constant that is not positive.
  auto loop = cast<affine::AffineForOp>(op);
  bool valid = true;
  for (AffineMap map : {loop.getLowerBoundMap(), loop.getUpperBoundMap()})
    map.walkExprs([&](AffineExpr expression) {
      auto binary = dyn_cast<AffineBinaryOpExpr>(expression);
      if (!binary || binary.getKind() == AffineExprKind::Add ||
          binary.getKind() == AffineExprKind::Mul)
        return;
      auto divisor = dyn_cast<AffineConstantExpr>(binary.getRHS());
      valid &= !divisor || divisor.getValue() > 0;
    });
  return valid;
}

void assay::cache::liftLoopCaches(const Crossing &crossing,
                                  OwnBuffers &ownBuffers, const Rules &rules) {
  if (!isCountable(crossing.forward()))
    return;
  Transfer transfer(crossing, crossing.from->getArgument(0), fitsInSlot, rules);
  if (!transfer.empty())
    LoopLifter(crossing, transfer, ownBuffers, rules).run();
}
