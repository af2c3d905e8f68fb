#include "generators/builder/GeneratorTable.h"

#include "registry/Registry.h"

#include "llvm/ADT/StringExtras.h"

using namespace assay;
using namespace mlir;

OwningOpRef<ModuleOp> assay::buildProgram(Choices &choices,
                                          MLIRContext &context,
                                          const ProgramRecipe &recipe) {
  ProgramBuilder b(choices, context);
  recipe(b);
  return b.finish();
}

void GeneratorTable::addPieces(StringRef groups, ArrayRef<Piece> added) {
  for (StringRef group : llvm::split(groups, ' '))
    llvm::append_range(pieces[group], added);
  for (const Piece &piece : added)
    pieces[(groups.split(' ').first + "." + piece.name).str()].push_back(piece);
}

const ProgramKind &GeneratorTable::kindNamed(StringRef name) const {
  for (const ProgramKind &kind : kinds)
    if (kind.name == name)
      return kind;
  llvm::reportFatalInternalError("no kind of program is called '" + name + "'");
}

Pieces assay::piecesNamed(StringRef names) {
  const auto &known = registered<GeneratorTable>().pieces;
  Pieces pieces;
  for (StringRef name : llvm::split(names, ' ')) {
    auto found = known.find(name);
    if (found == known.end())
      llvm::reportFatalInternalError("no piece is called '" + name + "'");
    llvm::append_range(pieces, found->second);
  }
  return pieces;
}

Pieces assay::someOf(Choices &choices, Pieces pieces, unsigned percent) {
  size_t certain = choices.below(pieces.size());
  Pieces some;
  for (auto [position, piece] : llvm::enumerate(pieces))
    if (position == certain || choices.chance(percent))
      some.push_back(std::move(piece));
  return some;
}
