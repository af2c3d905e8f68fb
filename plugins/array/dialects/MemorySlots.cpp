// The interfaces through which MLIR's own sroa and mem2reg rewrite arrays.
// sroa names an element by its row-major position, as an index attribute.

#include "plugins/array/dialects/Dialects.h"

using namespace mlir;
using namespace assay::llzk;

static IntegerAttr positionKey(MLIRContext *context, int64_t position) {
  return Builder(context).getIndexAttr(position);
}

std::optional<DenseMap<Attribute, Type>>
ArrayType::getSubelementIndexMap() const {
  if (!isSplittable())
    return std::nullopt;
  DenseMap<Attribute, Type> elements;
  for (int64_t position : llvm::seq(*getNumElements()))
    elements[positionKey(getContext(), position)] = getElementType();
  return elements;
}

Type ArrayType::getTypeAtIndex(Attribute index) const {
  auto position = llvm::dyn_cast<IntegerAttr>(index);
  if (!position || position.getValue().uge(getNumElements().value_or(0)))
    return {};
  return getElementType();
}

SmallVector<DestructurableMemorySlot> NewOp::getDestructurableSlots() {
  auto elements = getType().getSubelementIndexMap();
  if (!elements || elements->size() == 1)
    return {};
  return {DestructurableMemorySlot{{getResult(), getType()}, *elements}};
}

DenseMap<Attribute, MemorySlot> NewOp::destructure(
    const DestructurableMemorySlot &, const SmallPtrSetImpl<Attribute> &used,
    OpBuilder &builder,
    SmallVectorImpl<DestructurableAllocationOpInterface> &newAllocators) {
  Type element = getType().getElementType();
  auto single = ArrayType::get(getContext(), builder.getIndexAttr(1), element);
  builder.setInsertionPointAfter(*this);
  DenseMap<Attribute, MemorySlot> slots;
  // The order of `used` depends on addresses.
  for (int64_t position : llvm::seq(*getType().getNumElements())) {
    Attribute key = positionKey(getContext(), position);
    if (!used.contains(key))
      continue;
    ValueRange initial = getElements();
    auto part =
        NewOp::create(builder, getLoc(), single,
                      initial.empty() ? initial : initial.slice(position, 1));
    newAllocators.push_back(part);
    slots[key] = {part, element};
  }
  return slots;
}

std::optional<DestructurableAllocationOpInterface>
NewOp::handleDestructuringComplete(const DestructurableMemorySlot &,
                                   OpBuilder &) {
  erase();
  return std::nullopt;
}

template <typename AccessOp>
static bool claimElement(AccessOp op, SmallPtrSetImpl<Attribute> &used) {
  std::optional<int64_t> position =
      op.getArray().getType().getPositionOf(op.getIndices());
  if (position)
    used.insert(positionKey(op.getContext(), *position));
  return position.has_value();
}

template <typename AccessOp>
static DeletionKind redirectAccess(AccessOp op,
                                   DenseMap<Attribute, MemorySlot> &slots,
                                   OpBuilder &builder) {
  int64_t position = *op.getArray().getType().getPositionOf(op.getIndices());
  builder.setInsertionPoint(op);
  Value zero = arith::ConstantIndexOp::create(builder, op.getLoc(), 0);
  op.getArrayMutable().assign(
      slots.at(positionKey(op.getContext(), position)).ptr);
  op.getIndicesMutable().assign(zero);
  return DeletionKind::Keep;
}

bool ReadOp::canRewire(const DestructurableMemorySlot &,
                       SmallPtrSetImpl<Attribute> &used,
                       SmallVectorImpl<MemorySlot> &, const DataLayout &) {
  return claimElement(*this, used);
}

bool WriteOp::canRewire(const DestructurableMemorySlot &,
                        SmallPtrSetImpl<Attribute> &used,
                        SmallVectorImpl<MemorySlot> &, const DataLayout &) {
  return claimElement(*this, used);
}

DeletionKind ReadOp::rewire(const DestructurableMemorySlot &,
                            DenseMap<Attribute, MemorySlot> &slots,
                            OpBuilder &builder, const DataLayout &) {
  return redirectAccess(*this, slots, builder);
}

DeletionKind WriteOp::rewire(const DestructurableMemorySlot &,
                             DenseMap<Attribute, MemorySlot> &slots,
                             OpBuilder &builder, const DataLayout &) {
  return redirectAccess(*this, slots, builder);
}

SmallVector<MemorySlot> NewOp::getPromotableSlots() {
  // mem2reg does not see that each run of this op starts the slot afresh, so
  // the op must not lie on a cycle of blocks.
  if (getType().getNumElements() != 1 || !(*this)->getBlock()->isEntryBlock())
    return {};
  return {MemorySlot{getResult(), getType().getElementType()}};
}

Value NewOp::getDefaultValue(const MemorySlot &slot, OpBuilder &builder) {
  if (!getElements().empty())
    return getElements().front();
  return NondetOp::create(builder, getLoc(), slot.elemType);
}

void NewOp::handleBlockArgument(const MemorySlot &, BlockArgument,
                                OpBuilder &) {}

std::optional<PromotableAllocationOpInterface>
NewOp::handlePromotionComplete(const MemorySlot &, Value defaultValue,
                               OpBuilder &) {
  // An initialiser is in use by this op, so only a nondet goes here.
  if (defaultValue && defaultValue.use_empty())
    defaultValue.getDefiningOp()->erase();
  erase();
  return std::nullopt;
}

// In an array of one element, any access but to that element is undefined, so
// promotion ignores the indices.

bool ReadOp::loadsFrom(const MemorySlot &slot) {
  return getArray() == slot.ptr;
}

bool ReadOp::storesTo(const MemorySlot &) { return false; }

Value ReadOp::getStored(const MemorySlot &, OpBuilder &, Value,
                        const DataLayout &) {
  return {};
}

bool ReadOp::canUsesBeRemoved(const MemorySlot &slot,
                              const SmallPtrSetImpl<OpOperand *> &blocking,
                              SmallVectorImpl<OpOperand *> &,
                              const DataLayout &) {
  return blocking.size() == 1 && loadsFrom(slot);
}

DeletionKind ReadOp::removeBlockingUses(const MemorySlot &,
                                        const SmallPtrSetImpl<OpOperand *> &,
                                        OpBuilder &, Value reaching,
                                        const DataLayout &) {
  getResult().replaceAllUsesWith(reaching);
  return DeletionKind::Delete;
}

bool WriteOp::loadsFrom(const MemorySlot &) { return false; }

bool WriteOp::storesTo(const MemorySlot &slot) {
  return getArray() == slot.ptr;
}

Value WriteOp::getStored(const MemorySlot &, OpBuilder &, Value,
                         const DataLayout &) {
  return getValue();
}

bool WriteOp::canUsesBeRemoved(const MemorySlot &slot,
                               const SmallPtrSetImpl<OpOperand *> &blocking,
                               SmallVectorImpl<OpOperand *> &,
                               const DataLayout &) {
  return blocking.size() == 1 && storesTo(slot);
}

DeletionKind WriteOp::removeBlockingUses(const MemorySlot &,
                                         const SmallPtrSetImpl<OpOperand *> &,
                                         OpBuilder &, Value,
                                         const DataLayout &) {
  return DeletionKind::Delete;
}
