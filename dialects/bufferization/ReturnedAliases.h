// The precondition of ownership-based buffer deallocation. It makes a function
// return a copy of a buffer that it does not own, and asks that nothing is
// written afterwards which would tell the copy from the buffer.

#ifndef ASSAY_DIALECTS_BUFFERIZATION_RETURNEDALIASES_H
#define ASSAY_DIALECTS_BUFFERIZATION_RETURNEDALIASES_H

#include "mlir/IR/Operation.h"

namespace assay {

/// Whether a call may return an argument of its callee or a global, and that
/// buffer may be written later. `sparesPrivate` leaves private callees out.
bool mayWriteReturnedAlias(mlir::Operation *program, bool sparesPrivate);

} // namespace assay

#endif // ASSAY_DIALECTS_BUFFERIZATION_RETURNEDALIASES_H
