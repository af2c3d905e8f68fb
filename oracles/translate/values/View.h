// A strided view of a block. Tensors, memrefs and arrays are all accessed
// through one.

#ifndef ASSAY_ORACLES_TRANSLATE_VALUES_VIEW_H
#define ASSAY_ORACLES_TRANSLATE_VALUES_VIEW_H

#include "oracles/ir/Emitter.h"
#include "oracles/translate/values/TypeInfo.h"

#include "llvm/ADT/SmallBitVector.h"

namespace assay {

using core::Scalar;
using core::Scalars;

/// Reads or writes one value in the layout of TypeInfo::elementBytes.
Scalars loadParts(core::Pointer from, const TypeInfo &type, uint16_t flags = 0);
void storeParts(core::Pointer to, llvm::ArrayRef<Scalar> parts,
                uint16_t flags = 0);

/// Undefined unless `place` is aligned so. It reads the byte there.
void requireAligned(core::Pointer place, uint64_t alignment);

/// An i64 in hidden memory, on which the iterations of a loop do not race.
struct HiddenWord {
  Scalar get() const {
    return place.block.emitter->load(place, 64, 1, core::Atomic);
  }
  void set(Scalar value) const {
    core::Emitter &e = *place.block.emitter;
    e.store(place, e.sext(value, 64), 1, core::Atomic);
  }
  void set(uint64_t value) const { set(place.block.emitter->i64(value)); }

  core::Pointer place;
};

struct View {
  using Indices = llvm::ArrayRef<Scalar>;

  /// A new block of unspecified elements. A negative size is undefined. The
  /// maker of a Value block binds it to a tensor, or calls `discard`.
  static View allocate(core::Emitter &e, core::BlockKind kind,
                       const TypeInfo &element, Indices sizes,
                       uint64_t alignment = 1);
  /// Elements in row-major order, from `first` on.
  static View dense(core::Pointer first, const TypeInfo &element,
                    Indices sizes);
  /// From and to the parts of a value of a buffer type. A view that becomes a
  /// Tensor or an Array must be dense, from the start of its block.
  static View fromParts(const TypeInfo &type, llvm::ArrayRef<Scalar> parts);
  Scalars toParts(const TypeInfo &type) const;

  core::Emitter &emitter() const { return *block.emitter; }
  unsigned rank() const { return sizes.size(); }
  /// The rank that the program sees, also of an unranked buffer.
  Scalar actualRank() const {
    return dynamicRank ? dynamicRank : emitter().i64(rank());
  }
  /// Undefined unless there is such a dimension.
  Scalar sizeAlong(Scalar dimension) const;
  Scalar elementCount() const;
  /// Whether it is known, without running, to be in row-major order.
  bool isDense() const;

  /// An index outside its dimension is undefined.
  Scalars load(Indices indices, uint16_t flags = 0) const;
  void store(Indices indices, llvm::ArrayRef<Scalar> parts,
             uint16_t flags = 0) const;
  void requireInBounds(Indices indices) const;
  /// The place of an element. It checks nothing.
  core::Pointer at(Indices indices) const;
  core::Pointer first() const { return at({}); }

  /// Undefined if a size is negative, or if the slice has elements and one of
  /// them lies outside. If it `isStrict`, a dimension that has elements must
  /// fit although another has none.
  View slice(Indices offsets, Indices sliceSizes, Indices steps,
             bool isStrict = false) const;
  View dropDimensions(const llvm::SmallBitVector &dropped) const;

  void requireSizes(Indices expected) const;
  /// Undefined unless the sizes are equal. `flags` are those of the stores.
  void copyFrom(const View &source, uint16_t flags = 0) const;
  /// A dense copy in a new block.
  View clone(core::BlockKind kind, uint64_t alignment = 1) const;
  void discard() const { emitter().perform(core::Op::Discard, block); }

  const TypeInfo *element = nullptr;
  Scalar block;
  /// In bytes from the start of the block.
  Scalar base;
  /// In elements from the base.
  Scalar offset;
  Scalars sizes, strides;
  /// Of an unranked buffer, how many of the dimensions are real; else null.
  Scalar dynamicRank;

private:
  /// Set by `dense`, whose strides may be unknown until the run.
  Scalars denseSizes, denseStrides;
};

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_VALUES_VIEW_H
