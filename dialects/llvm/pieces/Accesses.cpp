#include "dialects/llvm/pieces/Accesses.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/TypeUtilities.h"

using namespace assay;
using namespace mlir;

Accesses::Accesses(ProgramBuilder &b)
    : b(b), types(b.state<SlotTypes>()), layout(types.layout),
      punPercent(b.choices.pick({0, 0, 15, 40})),
      alignments(b.choices.chance(30)), overAlignments(b.choices.chance(3)),
      qualifiers(b.choices.chance(20)), partialLengths(b.choices.chance(30)) {}

Type Accesses::drawType(const Place &place) {
  uint64_t size = layout.extentOf(place.type).storeSize;
  if (place.room == 0 || !b.choices.chance(punPercent))
    return place.type;
  // An access may run on into whatever follows.
  bool spills = size == 0 || b.choices.chance(place.isWild ? 40 : 8);
  return types.drawPun(spills ? place.room : size);
}

/// Zero leaves the alignment out, which promises the type's own.
unsigned Accesses::drawAlignment(const Place &place, Type type, bool required) {
  uint64_t natural = layout.extentOf(type).abiAlignment;
  if (overAlignments && b.choices.chance(50))
    return place.alignment;
  if (alignments && b.choices.chance(50))
    return std::min(place.alignment, b.choices.chance(70) ? natural : 1);
  return required || place.alignment < natural
             ? std::min(place.alignment, natural)
             : 0;
}

bool Accesses::drawAtomic(const Place &place, Type type) {
  uint64_t bits = layout.bitsOf(type);
  return qualifiers && type.isIntOrFloat() && bits >= 8 && bits <= 64 &&
         llvm::isPowerOf2_64(bits) && b.choices.chance(15);
}

/// `oneWay` is the ordering that only a load, or only a store, may have.
static LLVM::AtomicOrdering drawOrdering(Choices &choices,
                                         LLVM::AtomicOrdering oneWay) {
  using enum LLVM::AtomicOrdering;
  return choices.pick({oneWay, unordered, monotonic, seq_cst});
}

Value Accesses::load(const Place &place, Type type) {
  bool isAtomic = drawAtomic(place, type);
  auto op = b.create<LLVM::LoadOp>(type, place.address,
                                   drawAlignment(place, type, isAtomic));
  if (isAtomic)
    op.setOrdering(drawOrdering(b.choices, LLVM::AtomicOrdering::acquire));
  op.setVolatile_(qualifiers && place.isWild && b.choices.chance(25));
  op.setNontemporal(qualifiers && b.choices.chance(10));
  return op;
}

void Accesses::store(const Place &place, Value value) {
  bool isAtomic = drawAtomic(place, value.getType());
  auto op = b.create<LLVM::StoreOp>(
      value, place.address, drawAlignment(place, value.getType(), isAtomic));
  if (isAtomic)
    op.setOrdering(drawOrdering(b.choices, LLVM::AtomicOrdering::release));
  op.setVolatile_(qualifiers && place.isWild && b.choices.chance(25));
}

void Accesses::read(const Place &place, Type type) {
  Value value = load(place, type);
  if (isa<LLVM::LLVMPointerType>(type)) {
    // Where a slot lies is not for a program to tell; that it exists is.
    Value null = b.create<LLVM::ZeroOp>(type);
    b.define(b.vocabulary->compare(Comparison::Eq, b.offer(value), null));
    return;
  }
  if (!isAggregate(type)) {
    b.define(value);
    return;
  }
  b.offer(value);
  Places::forEachLeaf(type, [&](ArrayRef<int32_t> path) {
    if (!b.choices.chance(60))
      return;
    Value leaf = b.create<LLVM::ExtractValueOp>(
        value, llvm::to_vector_of<int64_t>(path));
    if (!isa<LLVM::LLVMPointerType>(leaf.getType()))
      b.define(leaf);
  });
}

void Accesses::write(const Place &place, Type type) {
  bool isPointer = isa<LLVM::LLVMPointerType>(type);
  // A pointer in scope would escape, which stops the passes.
  store(place,
        isPointer && !place.isWild ? b.vocabulary->make(type) : b.value(type));
}

bool Accesses::access(const Place &place, bool writes) {
  if (place)
    writes ? write(place, drawType(place)) : read(place, drawType(place));
  return static_cast<bool>(place);
}

uint64_t Accesses::drawLength(uint64_t wholeSize, uint64_t room, bool whole) {
  if (!whole && partialLengths && b.choices.chance(40))
    return b.choices.below(room + 1);
  return std::min(wholeSize, room);
}

/// `places` are the pointer operands; the second operand is `second`.
void Accesses::intrinsic(StringRef name, ArrayRef<Place> places, Value second,
                         uint64_t length, bool whole) {
  bool isWild = llvm::all_of(places, [](const Place &p) { return p.isWild; });
  bool isVolatile = qualifiers && isWild && b.choices.chance(20);
  SmallVector<Value, 3> operands = {places.front().address, second};
  SmallVector<NamedAttribute, 3> attributes = {
      {"isVolatile", b.ops.getBoolAttr(isVolatile)}};
  Type lengthType = b.ops.getIntegerType(
      b.choices.pick({64, 32, 64, 32, length < 255 ? 8 : 16}));
  if (name.ends_with(".inline"))
    attributes.emplace_back("len", b.ops.getIntegerAttr(lengthType, length));
  else if (isWild && !whole && b.choices.chance(25))
    operands.push_back(b.bounded(lengthType, length + 1));
  else
    operands.push_back(b.integer(lengthType, length));

  if (overAlignments) {
    SmallVector<Attribute, 4> promises(operands.size(),
                                       b.ops.getDictionaryAttr({}));
    for (auto [place, promise] : llvm::zip(places, promises))
      promise = b.ops.getDictionaryAttr(NamedAttribute(
          "llvm.align", b.ops.getI64IntegerAttr(place.alignment)));
    attributes.emplace_back("arg_attrs", b.ops.getArrayAttr(promises));
  }
  b.create(name, operands, {}, attributes);
}

void Accesses::fill(const Place &place, bool whole) {
  uint64_t length =
      drawLength(layout.extentOf(place.type).allocSize, place.room, whole);
  Value byte = b.value(b.ops.getI8Type());
  intrinsic(b.choices.chance(25) ? "llvm.intr.memset.inline"
                                 : "llvm.intr.memset",
            place, byte, length, whole);
}

void Accesses::copy(const Place &to, const Place &from, uint64_t wholeSize,
                    bool whole) {
  uint64_t length = drawLength(wholeSize, std::min(to.room, from.room), whole);
  bool mayOverlap = to.address != from.address &&
                    (to.object == from.object || !to.object || !from.object);
  StringRef name =
      mayOverlap
          ? "llvm.intr.memmove"
          : b.choices.pick({"llvm.intr.memcpy", "llvm.intr.memcpy.inline",
                            "llvm.intr.memmove"});
  intrinsic(name, {to, from}, from.address, length, whole);
}
