// The pieces of LLZK programs. Their builder needs an ArrayVocabulary.

#ifndef ASSAY_GENERATORS_ARRAY_ARRAYPIECES_H
#define ASSAY_GENERATORS_ARRAY_ARRAYPIECES_H

#include "generators/ProgramBuilder.h"

namespace assay {

/// New arrays, reads and writes, which every program needs.
llvm::ArrayRef<Piece> elementPieces();

/// Subarrays, lengths, aliases, copies, and reads in branches.
llvm::ArrayRef<Piece> arrayPieces();

/// Field arithmetic, logic and casts.
llvm::ArrayRef<Piece> feltPieces();

} // namespace assay

#endif // ASSAY_GENERATORS_ARRAY_ARRAYPIECES_H
