// Builds caches and gradients, and their accesses. Ops and types are made by
// name, so the enzyme dialect need not be registered.

#ifndef ASSAY_DIALECTS_ENZYME_PIECES_HANDLES_H
#define ASSAY_DIALECTS_ENZYME_PIECES_HANDLES_H

#include "dialects/enzyme/pieces/Sweeps.h"

namespace assay {

/// A cache or a gradient.
struct EnzymeHandle {
  mlir::Value value;
  mlir::Type element;
};

class HandleBuilder {
public:
  /// `b` must stand in the entry block of a function.
  HandleBuilder(ProgramBuilder &b, const CacheShapes &shapes)
      : b(b), shapes(shapes), entry(b.ops.getInsertionBlock()) {}

  /// A new cache, at the start of `block`.
  EnzymeHandle cache(mlir::Type element, mlir::Block *block);
  /// Whether `value` may be pushed here: all the caches that hold one value
  /// must be pushed in one block.
  bool mayPush(mlir::Value value) const;
  void push(EnzymeHandle cache, mlir::Value value);
  mlir::Value pop(EnzymeHandle cache);

  /// A new gradient, which is set at once.
  EnzymeHandle gradientOf(mlir::Value contents);
  void set(EnzymeHandle gradient, mlir::Value value) {
    b.create("enzyme.set", {gradient.value, value});
  }
  mlir::Value get(EnzymeHandle gradient) {
    return b.compute("enzyme.get", gradient.value, gradient.element);
  }

  /// Adds a gradient to the current scope, which mostly reads it when it ends.
  void declareGradient();
  /// Reads, sets or adds to a gradient. The entry block must have declared one.
  void touchGradient(bool mayDeclare);

  /// Takes a digest out of a body that has no result for it.
  void keepWord(mlir::Value word);
  /// Lets all such digests reach a result.
  void readWords();

private:
  EnzymeHandle init(llvm::StringRef kind, mlir::Type element);
  mlir::Value drawContents(mlir::Type type);
  void read(EnzymeHandle gradient);

  ProgramBuilder &b;
  const CacheShapes &shapes;
  mlir::Block *entry;
  /// The gradients, with the innermost last.
  llvm::SmallVector<EnzymeHandle> inScope;
  EnzymeHandle words;
  llvm::DenseMap<mlir::Value, mlir::Block *> pushedIn;
  llvm::DenseMap<std::pair<llvm::StringRef, mlir::Type>, mlir::Type> types;
};

} // namespace assay

#endif // ASSAY_DIALECTS_ENZYME_PIECES_HANDLES_H
