// Builds caches and gradients, and their accesses. Ops and types are made by
// name, so the enzyme dialect need not be registered.

#ifndef ASSAY_DIALECTS_ENZYME_PIECES_HANDLES_H
#define ASSAY_DIALECTS_ENZYME_PIECES_HANDLES_H

#include "generators/builder/ProgramBuilder.h"

namespace assay {

/// A cache or a gradient.
struct EnzymeHandle {
  mlir::Value value;
  mlir::Type element;
};

class HandleBuilder {
public:
  explicit HandleBuilder(ProgramBuilder &b) : b(b) {}

  /// A new cache, at the start of `block`.
  EnzymeHandle cache(mlir::Type element, mlir::Block *block);
  /// Whether `value` may be pushed here: all the caches that hold one value
  /// must be pushed in one block.
  bool mayPush(mlir::Value value) const;
  void push(EnzymeHandle cache, mlir::Value value);
  mlir::Value pop(EnzymeHandle cache);

  /// A new gradient, which is set at once.
  EnzymeHandle gradient(mlir::Value contents);
  void set(EnzymeHandle gradient, mlir::Value value);
  mlir::Value get(EnzymeHandle gradient);

private:
  EnzymeHandle init(llvm::StringRef kind, mlir::Type element);

  ProgramBuilder &b;
  llvm::DenseMap<mlir::Value, mlir::Block *> pushedIn;
  llvm::DenseMap<std::pair<llvm::StringRef, mlir::Type>, mlir::Type> types;
};

} // namespace assay

#endif // ASSAY_DIALECTS_ENZYME_PIECES_HANDLES_H
