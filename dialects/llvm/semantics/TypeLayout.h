// Where LLVM puts the bytes of a type, under the data layout that
// `mlir-translate` gives a module. MLIR's own `DataLayout` is not asked: passes
// under test rely on it, and it differs from LLVM's on odd widths and vectors.

#ifndef ASSAY_DIALECTS_LLVM_SEMANTICS_TYPELAYOUT_H
#define ASSAY_DIALECTS_LLVM_SEMANTICS_TYPELAYOUT_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

namespace assay {

/// All in bytes. Sizes stop growing at `maxSize`.
struct TypeExtent {
  static constexpr uint64_t maxSize = uint64_t{1} << 62;

  /// What a store may overwrite.
  uint64_t storeSize = 0;
  /// The distance between the elements of an array.
  uint64_t allocSize = 0;
  /// What a load or a store assumes, if it names no alignment.
  uint64_t abiAlignment = 1;
  /// What an alloca gets, if it names no alignment.
  uint64_t preferredAlignment = 1;
  /// False for a type without a fixed size, such as an opaque struct.
  bool isSized = false;
};

/// The number of fields or elements; zero for what is no struct or array.
uint64_t numMembers(mlir::Type type);
mlir::Type memberType(mlir::Type aggregate, uint64_t index);
bool isAggregate(mlir::Type type);

class TypeLayout {
public:
  /// Reads `llvm.data_layout`, or else `dlti.dl_spec`, of `module`. What these
  /// leave open is as in LLVM's default layout.
  explicit TypeLayout(mlir::Operation *module);

  bool isBigEndian() const { return bigEndian; }
  /// The width of an integer, a float, a pointer or a vector; otherwise zero.
  uint64_t bitsOf(mlir::Type type) const;
  /// The width in which offsets from `pointer` are computed.
  unsigned indexBitsOf(mlir::Type pointer) const;
  TypeExtent extentOf(mlir::Type type) const;
  uint64_t offsetOf(mlir::Type aggregate, uint64_t index) const;

private:
  /// One entry of a layout string, in bits. A pointer's key is its address
  /// space; any other type's is its width.
  struct Rule {
    char kind;
    uint64_t key, abi, preferred, width = 0, indexWidth = 0;
  };

  void readString(llvm::StringRef text);
  void readSpecification(mlir::Attribute specification);
  void setRule(Rule rule);
  const Rule *findRule(char kind, uint64_t key) const;
  const Rule &integerRule(uint64_t width) const;
  const Rule &pointerRule(mlir::Type pointer) const;
  TypeExtent measure(mlir::Type type) const;

  bool bigEndian = false;
  llvm::SmallVector<Rule, 12> rules;
  /// Types share their parts, so measuring anew could take exponential time.
  mutable llvm::SmallDenseMap<mlir::Type, TypeExtent, 8> aggregates;
};

} // namespace assay

#endif // ASSAY_DIALECTS_LLVM_SEMANTICS_TYPELAYOUT_H
