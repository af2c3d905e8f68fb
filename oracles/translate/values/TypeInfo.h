// How a value of an MLIR type is held in core registers: its parts.

#ifndef ASSAY_ORACLES_TRANSLATE_VALUES_TYPEINFO_H
#define ASSAY_ORACLES_TRANSLATE_VALUES_TYPEINFO_H

#include "oracles/ir/Instruction.h"

#include "mlir/IR/Types.h"
#include "llvm/ADT/SmallVector.h"

#include <optional>

namespace assay {

struct Part {
  enum Kind : uint8_t {
    Data,
    /// A pointer is an i32 PointerBlock, then an i64 PointerOffset.
    PointerBlock,
    PointerOffset,
    /// Has no meaning outside the program, as the block of a buffer has none.
    Internal,
  };
  unsigned width = 0;
  core::Format format = core::Format::Integer;
  Kind kind = Data;
  /// What the type fixes this part to be, such as a static size.
  std::optional<int64_t> fixed;
};

struct TypeInfo {
  enum Kind : uint8_t {
    /// Numbers, pointers, and vectors or aggregates of them in row-major order;
    /// also handles, whose parts are Internal.
    Plain,
    /// [block, sizes...] of dense elements. The value owns its block.
    Tensor,
    /// [block, base in bytes, offset, sizes..., strides...].
    MemRef,
    /// The parts of a tensor, but a reference to shared, mutable elements. What
    /// a public function writes to such an argument is not observed.
    Array,
  };
  /// An unranked buffer has this many dimensions, the last ones of size 1, and
  /// one more part: its rank.
  static constexpr unsigned maxUnrankedRank = 8;
  static constexpr unsigned maxParts = 1 << 14;

  static TypeInfo scalar(unsigned width,
                         core::Format format = core::Format::Integer);
  static TypeInfo pointer();
  /// Parts of these widths, which have no meaning outside the program.
  static TypeInfo handle(llvm::ArrayRef<unsigned> widths);
  /// A Tensor or an Array. `shape` may hold ShapedType::kDynamic.
  static TypeInfo dense(Kind kind, const TypeInfo &element,
                        llvm::ArrayRef<int64_t> shape);
  /// Appends the parts of `count` members. False if they become too many.
  bool append(const TypeInfo &member, uint64_t count = 1);

  bool isBuffer() const { return kind != Plain; }
  /// The bytes that it takes as an element of a buffer, where each part takes
  /// core::elementBytes and nothing is padded.
  uint64_t elementBytes() const;

  mlir::Type type;
  Kind kind = Plain;
  llvm::SmallVector<Part, 1> parts;
  /// It is one pointer, and no vector or aggregate.
  bool isPointer = false;
  /// Every Data part is below this, as a field element is below its prime.
  std::optional<llvm::APInt> limit;

  // Of a buffer.
  const TypeInfo *element = nullptr;
  llvm::SmallVector<int64_t, 4> shape;
  bool isUnranked = false;
  /// A tensor that starts as zeros, and need not store those.
  bool isSparse = false;
};

/// Whether any bytes are a value of `type`, which is no buffer.
inline bool hasWholeBytes(const TypeInfo &type) {
  return !type.limit && llvm::all_of(type.parts, [](const Part &part) {
    return part.width == 8 * core::elementBytes(part.width);
  });
}

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_VALUES_TYPEINFO_H
