// The pieces that generators share. Give a list to
// `ProgramBuilder::enableSome`. All compute with `ProgramBuilder::types`.

#ifndef ASSAY_GENERATORS_PIECES_PIECES_H
#define ASSAY_GENERATORS_PIECES_PIECES_H

#include "generators/ProgramBuilder.h"

namespace assay {

/// The `arith` dialect with its flags, on scalars and vectors.
llvm::ArrayRef<Piece> arithPieces();

/// `scf` conditionals, switches, loops and regions. Every loop is short.
llvm::ArrayRef<Piece> scfPieces();

/// Graphs of blocks with branches and switches, irreducible ones among them.
/// Every cycle is short.
llvm::ArrayRef<Piece> branchPieces();

/// Calls of private functions, which are built from the enabled pieces.
llvm::ArrayRef<Piece> callPieces();

} // namespace assay

#endif // ASSAY_GENERATORS_PIECES_PIECES_H
