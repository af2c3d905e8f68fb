// A call of an external function is an event: its operands are observed, and
// its results, and what it writes to their buffers, are inputs. One that is
// declared to write nothing is a function of what it may read.

#ifndef ASSAY_ORACLES_TRANSLATE_OUTSIDE_EXTERNALCALL_H
#define ASSAY_ORACLES_TRANSLATE_OUTSIDE_EXTERNALCALL_H

#include "oracles/translate/Translator.h"

namespace assay {

/// Gives the parts of the results of `op`.
Scalars callExternal(Translator &t, mlir::Operation *op,
                     mlir::Operation *function, mlir::OperandRange arguments);

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_OUTSIDE_EXTERNALCALL_H
