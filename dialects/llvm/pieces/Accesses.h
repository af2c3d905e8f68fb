// Reads and writes the places of an `llvm` program: typed, punned and partial
// accesses, and the memory intrinsics.

#ifndef ASSAY_DIALECTS_LLVM_PIECES_ACCESSES_H
#define ASSAY_DIALECTS_LLVM_PIECES_ACCESSES_H

#include "dialects/llvm/pieces/Places.h"

namespace assay {

class Accesses {
public:
  explicit Accesses(ProgramBuilder &b);

  /// The declared type of `place`, or now and then another that fits.
  mlir::Type drawType(const Place &place);
  mlir::Value load(const Place &place, mlir::Type type);
  void store(const Place &place, mlir::Value value);
  /// Loads, and lets the value reach a result.
  void read(const Place &place, mlir::Type type);
  /// Stores any value.
  void write(const Place &place, mlir::Type type);

  /// A write or a read, in the type that `drawType` gives. False for no place.
  bool access(const Place &place, bool writes);
  /// `whole` asks for all the bytes of the declared type, if they fit.
  void fill(const Place &place, bool whole);
  void copy(const Place &to, const Place &from, uint64_t wholeSize, bool whole);

private:
  unsigned drawAlignment(const Place &place, mlir::Type type, bool required);
  bool drawAtomic(const Place &place, mlir::Type type);
  uint64_t drawLength(uint64_t wholeSize, uint64_t room, bool whole);
  void intrinsic(llvm::StringRef name, llvm::ArrayRef<Place> places,
                 mlir::Value second, uint64_t length, bool whole);

  ProgramBuilder &b;
  SlotTypes &types;
  const TypeLayout &layout;
  unsigned punPercent;
  bool alignments, overAlignments, qualifiers, partialLengths;
};

/// Lets the finished entry function promise things of its arguments.
void describeEntry(ProgramBuilder &b, mlir::Operation *entry);

} // namespace assay

#endif // ASSAY_DIALECTS_LLVM_PIECES_ACCESSES_H
