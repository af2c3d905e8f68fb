// The callers that the IR allows beyond the plainest. Their arguments may share
// memory, be barely aligned, small, null, read-only or poison. Each such quirk
// is a slot of the input, and zero leaves the arguments as they are.

#ifndef ASSAY_ORACLES_TRANSLATE_OUTSIDE_CALLER_H
#define ASSAY_ORACLES_TRANSLATE_OUTSIDE_CALLER_H

#include "oracles/translate/outside/EntryArguments.h"
#include "oracles/translate/outside/Globals.h"

namespace assay {

/// Lets the input move and restrict the memory of `arguments`, as far as
/// their promises allow.
void varyMemory(Translator &t, EntryArguments &arguments,
                EntryGlobals &globals);

/// Argument `number` as the function gets it.
Crossing withPoison(Translator &t, Crossing value, unsigned number,
                    mlir::Operation *sourceFunction);

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_OUTSIDE_CALLER_H
