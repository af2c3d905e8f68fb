// The pieces of LLZK programs. Their builder needs an ArrayVocabulary.

#ifndef ASSAY_DIALECTS_LLZK_PIECES_ARRAYPIECES_H
#define ASSAY_DIALECTS_LLZK_PIECES_ARRAYPIECES_H

#include "generators/builder/ProgramBuilder.h"

namespace assay {

/// New arrays, reads and writes, which every program needs.
llvm::ArrayRef<Piece> elementPieces();

/// Subarrays, lengths, aliases, copies, and reads in branches.
llvm::ArrayRef<Piece> arrayPieces();

/// Field arithmetic, logic and casts.
llvm::ArrayRef<Piece> feltPieces();

} // namespace assay

#endif // ASSAY_DIALECTS_LLZK_PIECES_ARRAYPIECES_H
