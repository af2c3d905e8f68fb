#include "dialects/llvm/semantics/Representation.h"

#include "dialects/arith/semantics/Integers.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/Support/DebugStringHelper.h"

using namespace assay;
using namespace assay::llvmir;
using namespace mlir;
using core::Pointer;

Scalar llvmir::swapBytes(Scalar value) {
  core::Emitter &e = *value.emitter;
  Scalar swapped = e.extract(value, 0, 8);
  for (unsigned low = 8; low < value.width; low += 8)
    swapped = e.concat(swapped, e.extract(value, low, 8));
  return swapped;
}

uint64_t llvmir::checkedAlignment(Translator &t, uint64_t stated,
                                  uint64_t otherwise) {
  if (llvm::isPowerOf2_64(stated))
    return stated;
  if (stated != 0)
    t.invalid("the alignment " + Twine(stated) + " is no power of two");
  return otherwise;
}

void llvmir::copyDisjoint(Translator &t, Pointer to, Pointer from,
                          Scalar length) {
  t.ifThen(~t.isZero(length), [&] {
    Scalar distance = t.smax(to.offset - from.offset, from.offset - to.offset);
    t.undefinedIf(t.eq(to.block, from.block) & ~t.isZero(distance) &
                      t.ult(distance, length),
                  "memcpy between ranges that overlap in part");
    t.copyBytes(to, from, length);
  });
}

// A core address is (block << 32) + offset. A narrower one likewise gives half
// of its bits to each.

/// Moves the block of an address from bit `from` to bit `to`.
static Scalar moveBlockBits(core::Emitter &e, Scalar address, unsigned from,
                            unsigned to) {
  Scalar offset = e.sext(e.zext(address, from), 64);
  Scalar block = e.apply(core::Op::AShr, address - offset, e.i64(from));
  return e.apply(core::Op::Shl, block, e.i64(to)) + offset;
}

Scalar Representation::addressOf(Pointer pointer, Type pointerType) {
  unsigned width = layout.bitsOf(pointerType);
  Scalar wide = t.address(pointer);
  if (width >= 64)
    return t.zext(wide, width);
  unsigned half = std::max(width / 2, 1U);
  auto fits = [&](Scalar part) {
    return t.eq(part, t.sext(t.zext(part, half), part.width));
  };
  Scalar isInteger = t.isZero(pointer.block);
  Scalar isLost = ~(isInteger | (fits(pointer.block) & fits(pointer.offset)));
  t.giveUpIf(t.apply(core::Op::Freeze, isLost),
             "too much memory for the data layout's narrow pointers");
  return t.zext(t.select(isInteger, wide, moveBlockBits(t, wide, 32, half)),
                width);
}

Pointer Representation::pointerFrom(Scalar address, Type pointerType) {
  unsigned width = layout.bitsOf(pointerType);
  Scalar wide = t.sext(t.zext(address, width), 64);
  if (width >= 64)
    return t.pointerAt(wide);
  Pointer pointer =
      t.pointerAt(moveBlockBits(t, wide, std::max(width / 2, 1U), 32));
  return {pointer.block,
          t.select(t.isZero(pointer.block), wide, pointer.offset)};
}

Scalars Representation::regroup(ArrayRef<Scalar> lanes, unsigned width) {
  if (!layout.isBigEndian())
    return regroupBits(lanes, width);
  // Lane 0 has the highest bits.
  return Scalars(
      llvm::reverse(regroupBits(Scalars(llvm::reverse(lanes)), width)));
}

bool Representation::requireSized(Type type) {
  bool isSized = layout.extentOf(type).isSized;
  if (!isSized)
    t.unsupported("the size of " + debugString(type));
  return isSized;
}

// On a big-endian machine the byte that is partly used comes first.

Scalar Representation::loadBits(Pointer from, unsigned width,
                                uint64_t alignment, uint16_t flags) {
  unsigned odd = width % 8;
  if (!layout.isBigEndian() || width <= 8)
    return t.load(from, width, alignment,
                  odd && t.module.isStrict() ? flags | core::UnspecifiedPadding
                                             : flags);
  if (!odd)
    return swapBytes(t.load(from, width, alignment, flags));
  Scalar high = loadBits(from, odd, alignment, flags);
  Scalar bits = t.concat(high, loadBits(from + 1, width - odd, 1, flags));
  // If that byte was stored as another type, the whole value is unspecified, as
  // a choice on an unspecified condition is.
  return t.select(t.eq(high, high), bits, bits);
}

void Representation::storeBits(Pointer to, Scalar bits, uint64_t alignment,
                               uint16_t flags) {
  unsigned odd = bits.width % 8, even = bits.width - odd;
  if (!layout.isBigEndian() || bits.width <= 8)
    return t.store(to, bits, alignment,
                   odd ? flags | core::UnspecifiedPadding : flags);
  if (!odd)
    return t.store(to, swapBytes(bits), alignment, flags);
  storeBits(to, t.extract(bits, even, odd), alignment, flags);
  storeBits(to + 1, t.extract(bits, 0, even), 1, flags);
}

unsigned Representation::unitOf(Type leaf) {
  uint64_t laneBits = layout.bitsOf(getElementTypeOrSelf(leaf));
  return laneBits % 8 == 0 ? laneBits : layout.bitsOf(leaf);
}

Scalars Representation::load(Pointer from, Type type, uint64_t alignment,
                             uint16_t flags) {
  if (!requireSized(type))
    return t.unspecifiedOf(type);
  TypeExtent extent = layout.extentOf(type);
  alignment = checkedAlignment(t, alignment, extent.abiAlignment);
  Scalars parts;
  uint64_t end = 0;
  forEachLeaf(layout, type, [&](Type leaf, uint64_t offset) {
    Scalars units;
    unsigned unit = unitOf(leaf);
    for (uint64_t bit = 0; bit < layout.bitsOf(leaf); bit += unit)
      units.push_back(loadBits(from + static_cast<int64_t>(offset + bit / 8),
                               unit, std::exchange(alignment, 1), flags));
    Type element = getElementTypeOrSelf(leaf);
    for (Scalar lane : regroup(units, layout.bitsOf(element))) {
      if (!isa<LLVM::LLVMPointerType>(element)) {
        parts.push_back(lane);
        continue;
      }
      Pointer pointer = pointerFrom(lane, element);
      parts.append({pointer.block, pointer.offset});
    }
    end = offset + layout.extentOf(leaf).storeSize;
  });
  // The padding at the end must be in bounds too.
  if (end < extent.storeSize)
    t.load(from + static_cast<int64_t>(extent.storeSize - 1), 8, 1, flags);
  return parts;
}

void Representation::store(Pointer to, Type type, ArrayRef<Scalar> parts,
                           uint64_t alignment, uint16_t flags) {
  if (!requireSized(type))
    return;
  TypeExtent extent = layout.extentOf(type);
  alignment = checkedAlignment(t, alignment, extent.abiAlignment);
  int64_t end = 0;
  auto padUpTo = [&](int64_t offset) {
    if (end < offset)
      t.fillBytes(to + end, t.i64(offset - end), t.unspecified(8));
  };
  forEachLeaf(layout, type, [&](Type leaf, int64_t offset) {
    padUpTo(offset);
    end = offset + layout.extentOf(leaf).storeSize;
    Type element = getElementTypeOrSelf(leaf);
    Scalars lanes(numLanes(leaf));
    for (Scalar &lane : lanes) {
      lane = parts.consume_front();
      if (isa<LLVM::LLVMPointerType>(element))
        lane = addressOf({lane, parts.consume_front()}, element);
    }
    for (Scalar unit : regroup(lanes, unitOf(leaf))) {
      storeBits(to + offset, unit, std::exchange(alignment, 1), flags);
      offset += unit.width / 8;
    }
  });
  padUpTo(extent.storeSize);
}
