// What an `llvm` program shares with others: pointer arguments, the attributes
// of its functions, external calls, traps and fences.

#ifndef ASSAY_DIALECTS_LLVM_PIECES_OUTSIDE_H
#define ASSAY_DIALECTS_LLVM_PIECES_OUTSIDE_H

#include "dialects/llvm/pieces/Accesses.h"

namespace assay {

/// It must outlive the building of the program.
class Outside {
public:
  /// Enables some of its pieces.
  Outside(ProgramBuilder &b, const TypeLayout &layout, SlotTypes &types,
          Places &places, Accesses &accesses);
  Outside(const Outside &) = delete;

  /// Lets the finished entry function promise things of its arguments.
  void describeEntry(mlir::Operation *entry);

private:
  void access(const Place &place, bool mayWrite = true);
  void promiseValues(mlir::Operation *function, llvm::ArrayRef<Place> pointers);

  bool takeArguments();
  bool passPointers();
  bool callExternal();
  bool trap();
  bool fence();
  bool openValue();

  ProgramBuilder &b;
  const TypeLayout &layout;
  SlotTypes &types;
  Places &places;
  Accesses &accesses;
  /// How often each promise is made.
  unsigned promisePercent;
  llvm::SmallVector<Place> entryPointers;
};

} // namespace assay

#endif // ASSAY_DIALECTS_LLVM_PIECES_OUTSIDE_H
