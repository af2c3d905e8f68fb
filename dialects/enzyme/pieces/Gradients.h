// The gradients of a differentiated program, and the ways to update them.

#ifndef ASSAY_DIALECTS_ENZYME_PIECES_GRADIENTS_H
#define ASSAY_DIALECTS_ENZYME_PIECES_GRADIENTS_H

#include "dialects/enzyme/pieces/Handles.h"
#include "dialects/enzyme/pieces/Shapes.h"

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

#endif // ASSAY_DIALECTS_ENZYME_PIECES_GRADIENTS_H
