// The callers that the IR allows beyond the plainest. Their arguments may share
// memory, be barely aligned, small, null, read-only or poison. Each such quirk
// is a slot of the input, and zero leaves the arguments as they are.

#ifndef ASSAY_ORACLES_TRANSLATE_CALLER_H
#define ASSAY_ORACLES_TRANSLATE_CALLER_H

#include "oracles/translate/EntryArguments.h"
#include "oracles/translate/Globals.h"

namespace assay {

/// Lets the input move and restrict the memory of `arguments`, as far as the
/// attributes of `sourceFunction` allow.
void varyMemory(Translator &t, EntryArguments &arguments, EntryGlobals &globals,
                mlir::Operation *sourceFunction);

/// Argument `number` as the function gets it.
Crossing withPoison(Translator &t, Crossing value, unsigned number,
                    mlir::Operation *sourceFunction);

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_CALLER_H
