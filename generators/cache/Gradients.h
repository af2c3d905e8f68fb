// The gradients of a differentiated program, and the ways to update them.

#ifndef ASSAY_GENERATORS_CACHE_GRADIENTS_H
#define ASSAY_GENERATORS_CACHE_GRADIENTS_H

#include "generators/cache/Handles.h"
#include "generators/cache/Shapes.h"

namespace assay {

class SweepGradients {
public:
  /// `b` must stand in the entry block of a function.
  SweepGradients(ProgramBuilder &b, HandleBuilder &handles,
                 const CacheShapes &shapes)
      : b(b), handles(handles), shapes(shapes),
        entry(b.ops.getInsertionBlock()) {}

  /// Adds a gradient to the current scope, which mostly reads it when it ends.
  void declare();
  /// Reads, sets or adds to a gradient. The entry block must have declared one.
  void touch(bool mayDeclare);

  /// Takes a digest out of a body that has no result for it.
  void keepWord(mlir::Value word);
  /// Lets all such digests reach a result.
  void readWords();

private:
  mlir::Value drawContents(mlir::Type type);
  void read(EnzymeHandle gradient);

  ProgramBuilder &b;
  HandleBuilder &handles;
  const CacheShapes &shapes;
  mlir::Block *entry;
  /// Innermost last.
  llvm::SmallVector<EnzymeHandle> inScope;
  EnzymeHandle words;
};

} // namespace assay

#endif // ASSAY_GENERATORS_CACHE_GRADIENTS_H
