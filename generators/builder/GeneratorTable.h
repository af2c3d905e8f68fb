// What dialects register for the generators: pieces, kinds of program, and
// whole generators.

#ifndef ASSAY_GENERATORS_BUILDER_GENERATORTABLE_H
#define ASSAY_GENERATORS_BUILDER_GENERATORTABLE_H

#include "generators/builder/Generator.h"
#include "generators/builder/ProgramBuilder.h"
#include "llvm/ADT/StringMap.h"

namespace assay {

/// Builds a program up to the end of its entry function.
using ProgramRecipe = std::function<void(ProgramBuilder &)>;

mlir::OwningOpRef<mlir::ModuleOp> buildProgram(Choices &choices,
                                               mlir::MLIRContext &context,
                                               const ProgramRecipe &recipe);

/// A kind of program, by the name that the rows of passes know it by.
struct ProgramKind {
  llvm::StringRef name;
  ProgramRecipe recipe;
};

struct GeneratorTable {
  /// Adds `added` to each of `groups`, which are set apart by spaces. A piece
  /// alone is called by the first group and its own name, as in "scf.for".
  void addPieces(llvm::StringRef groups, llvm::ArrayRef<Piece> added);
  void addKind(llvm::StringRef name, ProgramRecipe recipe) {
    kinds.push_back({name, std::move(recipe)});
  }

  /// There must be one.
  const ProgramKind &kindNamed(llvm::StringRef name) const;

  llvm::StringMap<Pieces> pieces;
  std::vector<ProgramKind> kinds;
  std::vector<Generator> generators;
  /// What a builder speaks unless it is told otherwise.
  std::unique_ptr<Vocabulary> (*makeVocabulary)(ProgramBuilder &) = nullptr;
};

} // namespace assay

#endif // ASSAY_GENERATORS_BUILDER_GENERATORTABLE_H
