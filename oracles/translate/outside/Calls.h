// Calls of functions with a body, of the library, and of the outside.

#ifndef ASSAY_ORACLES_TRANSLATE_OUTSIDE_CALLS_H
#define ASSAY_ORACLES_TRANSLATE_OUTSIDE_CALLS_H

#include "oracles/translate/Translator.h"

namespace assay {

/// Calls the function `callee`, a library function or an external one, and
/// binds the results of `op`.
void callSymbol(Translator &t, mlir::Operation *op, mlir::SymbolRefAttr callee,
                mlir::OperandRange arguments);

/// The same for a function that is already looked up. It gives the results'
/// parts, and takes no tensor from `arguments` without copying it.
Scalars callFunction(Translator &t, mlir::Operation *op,
                     mlir::Operation *function, mlir::OperandRange arguments);

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_OUTSIDE_CALLS_H
