// Pieces that keep values in small memrefs: accesses, views, copies and
// escapes.

#ifndef ASSAY_DIALECTS_MEMREF_PIECES_BUFFERS_H
#define ASSAY_DIALECTS_MEMREF_PIECES_BUFFERS_H

#include "generators/builder/ProgramBuilder.h"

namespace assay {

/// A new global of the static `type`, public or private, with any contents.
mlir::Value declareGlobalBuffer(ProgramBuilder &b, mlir::MemRefType type);

/// The result of a new subview, or null after erasing it: the verifier cannot
/// always tell which unit dimension one drops.
mlir::Value keptIfValid(mlir::Operation *subview);

struct BufferPolicy {
  /// How many buffers have a single element.
  unsigned scalarPercent = 30;
  /// How many are wild. Only those get dynamic indices, views, escapes and, if
  /// scalar, uses in nested regions, each of which stops many a pass.
  unsigned wildPercent = 100;
  /// How many are on the heap, global or an argument, and not on the stack.
  unsigned elsewherePercent = 60;
  /// How many accesses of wild buffers are `affine` ones, and how many choices
  /// between them are made by control flow.
  unsigned foreignPercent = 0;
};

/// It must outlive the building of the program.
class Buffers {
public:
  /// Enables loads, stores, declarations and some of the other pieces.
  Buffers(ProgramBuilder &b, BufferPolicy policy);
  Buffers(const Buffers &) = delete;

  /// Adds a buffer to the current scope, which reads it back when it ends.
  void declare(bool isWild);

private:
  struct Buffer {
    mlir::Value memref;
    /// The sizes, also where the type hides them.
    llvm::SmallVector<int64_t, 3> shape;
    bool isWild = false;

    mlir::MemRefType type() const {
      return mlir::cast<mlir::MemRefType>(memref.getType());
    }
    explicit operator bool() const { return static_cast<bool>(memref); }
  };

  llvm::SmallVector<int64_t, 3> drawShape();
  mlir::MemRefType drawType(llvm::ArrayRef<int64_t> shape, bool isWild);
  Buffer allocate(bool isWild, bool onHeap);
  Buffer borrow();
  Buffer track(const Buffer &buffer);
  Buffer pick(bool mustBeWild = false);
  Buffer pickLike(const Buffer &model);
  llvm::SmallVector<mlir::Value> drawIndices(const Buffer &buffer);

  bool load();
  bool store();
  bool update();
  bool copy();
  bool view();
  bool choose();
  bool indirect();
  bool passToCallee();
  bool scope();

  ProgramBuilder &b;
  BufferPolicy policy;
  unsigned uninitialisedPercent;
  llvm::SmallDenseMap<mlir::Value, Buffer, 8> buffers;
};

} // namespace assay

#endif // ASSAY_DIALECTS_MEMREF_PIECES_BUFFERS_H
