// Where the buffers and pointers lie that a program hands to the outside. The
// two programs number their blocks differently, so each answers the same
// questions: is it the caller's, is it new, and what does it share?

#ifndef ASSAY_ORACLES_TRANSLATE_OUTSIDE_IDENTITY_H
#define ASSAY_ORACLES_TRANSLATE_OUTSIDE_IDENTITY_H

#include "oracles/translate/outside/Boundary.h"

namespace assay {

/// Observes that of each pointer or memref in `value`, and the memory that its
/// pointers lead to. Tensors have no identity.
void observeIdentity(Translator &t, const Crossing &value,
                     const std::string &name, bool withContents = true);

/// The same for the pointers that lie in memory from `first` on.
void followPointers(Translator &t, core::Pointer first,
                    const std::string &name);

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_OUTSIDE_IDENTITY_H
