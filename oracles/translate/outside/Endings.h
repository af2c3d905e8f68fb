// The ways other than returning in which a program may end, all of which are
// observed.

#ifndef ASSAY_ORACLES_TRANSLATE_OUTSIDE_ENDINGS_H
#define ASSAY_ORACLES_TRANSLATE_OUTSIDE_ENDINGS_H

#include "oracles/translate/Translator.h"

namespace assay {

/// Ends the program as `abort` does, if `condition` holds.
void abortIf(Translator &t, Scalar condition, const char *reason);
/// A target may abort in its place.
void emitTrap(Translator &t);

/// A failed assertion is lowered to a message and an abort. The message is
/// part of that ending, and no print.
bool isMessageOfAssertion(mlir::Value text);

/// After a call: if an exception is on its way, runs `handle`, which must
/// leave the block. Without one, the exception goes on to the caller.
void catchUnwinding(Translator &t, mlir::Operation *call,
                    core::Emitter::Body handle = nullptr);
/// Throws from the function around `op`.
void emitUnwinding(Translator &t, mlir::Operation *op);

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_OUTSIDE_ENDINGS_H
