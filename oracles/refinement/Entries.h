// Which functions of a module are judged or run.

#ifndef ASSAY_ORACLES_REFINEMENT_ENTRIES_H
#define ASSAY_ORACLES_REFINEMENT_ENTRIES_H

#include "oracles/translate/SymbolIndex.h"

#include "llvm/Support/Error.h"

namespace assay {

/// The function with this path, or the only one with this name.
llvm::Expected<mlir::Operation *> findEntry(const SymbolIndex &symbols,
                                            llvm::StringRef name);

/// The public functions. Where there are none, those that nothing refers to,
/// since they are what the module's author means to call.
llvm::SmallVector<mlir::Operation *> findEntries(const SymbolIndex &symbols);

/// `name`, else `main`, else the only entry.
llvm::Expected<mlir::Operation *> findRunEntry(const SymbolIndex &symbols,
                                               llvm::StringRef name);

} // namespace assay

#endif // ASSAY_ORACLES_REFINEMENT_ENTRIES_H
