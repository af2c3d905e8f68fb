// The `llvm` dialect's address arithmetic, pointer casts and comparisons.

#include "dialects/arith/semantics/Integers.h"
#include "dialects/llvm/Dialect.h"
#include "dialects/llvm/promises/Values.h"
#include "dialects/llvm/semantics/Representation.h"

#include "mlir/IR/TypeUtilities.h"

using namespace assay;
using namespace assay::llvmir;
using namespace mlir;
using core::Pointer;

namespace {

/// Walks the indices of one lane of a `getelementptr`.
class AddressWalk {
public:
  AddressWalk(Translator &t, LLVM::GEPOp op, Pointer base)
      : t(t), layout(layoutAt(t.module, op)), base(base), offset(base.offset),
        width(std::min(layout.indexBitsOf(getElementTypeOrSelf(op.getType())),
                       64U)),
        total(t.constant(width, 0)) {
    using Flags = LLVM::GEPNoWrapFlags;
    flags.noSignedWrap = bitEnumContainsAny(op.getNoWrapFlags(), Flags::nusw);
    flags.noUnsignedWrap = bitEnumContainsAny(op.getNoWrapFlags(), Flags::nuw);
    isInBounds = bitEnumContainsAny(op.getNoWrapFlags(), Flags::inboundsFlag);
  }

  /// The lanes of a vector lie without padding.
  void stepOver(Type element, Scalar index, bool isLane) {
    index = index.width > width ? truncate(t, index, width, flags)
                                : t.sext(index, width);
    TypeExtent extent = layout.extentOf(element);
    Scalar stride =
        t.constant(width, isLane ? extent.storeSize : extent.allocSize);
    advance(integerOp(t, core::Op::Mul, index, stride, flags));
  }

  void stepInto(Type record, uint64_t field) {
    advance(t.constant(width, layout.offsetOf(record, field)));
  }

  Pointer finish() {
    if (!flags.noUnsignedWrap)
      return {base.block, offset};
    // An allocation lies in the lower half of the address space.
    Scalar wraps = t.select(
        t.isZero(base.block),
        t.apply(core::Op::UAddOverflows, t.zext(base.offset, width), total),
        t.isNegative(total));
    return {base.block, t.poisonIf(wraps, offset)};
  }

private:
  void advance(Scalar bytes) {
    if (t.knownInt(bytes) == 0)
      return;
    total = integerOp(t, core::Op::Add, total, bytes, flags);
    Scalar before = offset;
    offset = t.sext(t.zext(base.offset, width) + total, 64);
    if (!isInBounds)
      return;
    Scalar size = t.sizeOf(base.block);
    Scalar isOutside = t.ult(size, before) | t.ult(size, offset);
    offset = t.poisonIf(~t.isZero(bytes) & isOutside, offset);
    // Poison at any step is poison at the end.
    total = t.poisonIf(~t.isZero(bytes) & isOutside, total);
  }

  Translator &t;
  const TypeLayout &layout;
  Pointer base;
  Scalar offset;
  unsigned width;
  Scalar total;
  IntegerFlags flags;
  bool isInBounds;
};

} // namespace

static unsigned addressSpaceOf(Value pointer) {
  return cast<LLVM::LLVMPointerType>(getElementTypeOrSelf(pointer))
      .getAddressSpace();
}

/// In LLVM a `getelementptr` has the address space of its base, whatever its
/// type says here. An access does not mind, but a use of a stated type does.
static void checkAddressSpace(Translator &t, LLVM::GEPOp op) {
  if (llvm::none_of(op->getUsers(),
                    llvm::IsaPred<LLVM::ReturnOp, LLVM::CallOp,
                                  LLVM::InsertValueOp, BranchOpInterface>))
    return;
  Value base = op.getBase();
  while (auto earlier = base.getDefiningOp<LLVM::GEPOp>())
    base = earlier.getBase();
  if (addressSpaceOf(base) != addressSpaceOf(op))
    t.invalid("llvm.getelementptr changes the address space");
}

static Scalars translateGEPLane(Translator &t, Operation *generic,
                                ArrayRef<Scalar> operands) {
  auto op = cast<LLVM::GEPOp>(generic);
  checkAddressSpace(t, op);
  Pointer base = {operands[0], operands[1]};
  ArrayRef<Scalar> dynamicIndices = operands.drop_front(2);
  ArrayRef<int32_t> indices = op.getRawConstantIndices();
  if (llvm::all_of(indices, [](int32_t index) { return index == 0; }) ||
      !Representation(t, op).requireSized(op.getElemType()))
    return {base.block, base.offset};

  AddressWalk walk(t, op, base);
  Type type;
  for (int32_t index : indices) {
    if (isa_and_nonnull<LLVM::LLVMStructType>(type)) {
      walk.stepInto(type, index);
      type = memberType(type, index);
      continue;
    }
    bool isLane = isa_and_nonnull<VectorType>(type);
    type = !type               ? op.getElemType()
           : isAggregate(type) ? memberType(type, 0)
                               : getElementTypeOrSelf(type);
    walk.stepOver(type,
                  index == LLVM::GEPOp::kDynamicIndex
                      ? dynamicIndices.consume_front()
                      : t.constant(32, index),
                  isLane);
  }
  Pointer result = walk.finish();
  return {result.block, result.offset};
}

/// Addresses are asked for only where the answer depends on them.
static Scalar comparePointers(Translator &t, Operation *op,
                              arith::CmpIPredicate predicate, Pointer a,
                              Pointer b) {
  using Predicate = arith::CmpIPredicate;
  Scalar sameBlock = t.eq(a.block, b.block);
  if (predicate == Predicate::eq || predicate == Predicate::ne) {
    // An offset that may wrap leads from any block to null. Which one does is
    // not known, so one stands for all that no real access has.
    auto position = [&](Pointer pointer) {
      return pointer.offset + t.select(t.isZero(pointer.block), t.i64(0),
                                       t.i64(0x5a5a'5a5a'0000'0000));
    };
    Scalar equal = t.select(sameBlock, t.eq(a.offset, b.offset),
                            (t.isZero(a.block) | t.isZero(b.block)) &
                                t.eq(position(a), position(b)));
    return predicate == Predicate::eq ? equal : ~equal;
  }
  Representation bits(t, op);
  Type type = getElementTypeOrSelf(op->getOperand(0));
  Scalar middle = t.i64(int64_t{1} << 62);
  return t.select(
      sameBlock & ~t.isZero(a.block),
      compareIntegers(t, predicate, a.offset + middle, b.offset + middle),
      compareIntegers(t, predicate, bits.addressOf(a, type),
                      bits.addressOf(b, type)));
}

static Scalars translateICmpLane(Translator &t, Operation *op,
                                 ArrayRef<Scalar> in) {
  // The two dialects number their predicates alike.
  auto predicate =
      static_cast<arith::CmpIPredicate>(cast<LLVM::ICmpOp>(op).getPredicate());
  if (in.size() == 2)
    return {compareIntegers(t, predicate, in[0], in[1])};
  return {comparePointers(t, op, predicate, {in[0], in[1]}, {in[2], in[3]})};
}

void llvmir::addPointers(SemanticsTable &table) {
  table.elementwise("llvm.getelementptr", translateGEPLane);
  table.elementwise("llvm.icmp", translateICmpLane);
  table.elementwise(
      "llvm.ptrtoint",
      [](Translator &t, Operation *op, ArrayRef<Scalar> in) -> Scalars {
        // The size of a type is spelt as an offset from null.
        auto step = op->getOperand(0).getDefiningOp<LLVM::GEPOp>();
        if (!step || !step.getBase().getDefiningOp<LLVM::ZeroOp>())
          t.module.takeAddress();
        Scalar address = Representation(t, op).addressOf(
            {in[0], in[1]}, getElementTypeOrSelf(op->getOperand(0)));
        return {t.zext(address, t.widthOf(op->getResult(0).getType()))};
      });
  table.elementwise(
      "llvm.inttoptr",
      [](Translator &t, Operation *op, ArrayRef<Scalar> in) -> Scalars {
        Pointer pointer = Representation(t, op).pointerFrom(
            in[0], getElementTypeOrSelf(op->getResult(0)));
        if (auto promise = cast<LLVM::IntToPtrOp>(op).getDereferenceableAttr())
          promises::requireDereferenceable(
              t, pointer, t.i64(promise.getBytes()), promise.getMayBeNull());
        return {pointer.block, pointer.offset};
      });
  table.elementwise(
      "llvm.intr.ptrmask",
      [](Translator &t, Operation *, ArrayRef<Scalar> in) -> Scalars {
        t.module.interface.roundsAddresses = true;
        // The high bits of an address name its block, which stays.
        Scalar mask = t.sext(in[2], 64);
        Scalar address = t.address({in[0], in[1]}) & (mask | INT32_MIN);
        return {in[0], t.select(t.isZero(in[0]), in[1] & mask,
                                t.pointerAt(address).offset)};
      });
  // All address spaces are one memory.
  table.forward("llvm.addrspacecast");
}
