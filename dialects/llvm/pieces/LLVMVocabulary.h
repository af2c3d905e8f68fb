// The vocabularies of programs in the `llvm` dialect.

#ifndef ASSAY_DIALECTS_LLVM_PIECES_LLVMVOCABULARY_H
#define ASSAY_DIALECTS_LLVM_PIECES_LLVMVOCABULARY_H

#include "generators/builder/ProgramBuilder.h"

namespace assay {

/// Functions are `llvm.func`s, which return several results as one struct. With
/// `inFunc` they are `func.func`s, as half way through a lowering.
void speakLLVM(ProgramBuilder &b, bool inFunc);

llvm::SmallVector<mlir::Value> extractLanes(ProgramBuilder &b,
                                            mlir::Value vector);

} // namespace assay

#endif // ASSAY_DIALECTS_LLVM_PIECES_LLVMVOCABULARY_H
