// The three uses of native execution: it confirms a miscompilation, audits the
// interpreter, and takes over where a program is too large to interpret.

#ifndef ASSAY_ORACLES_NATIVE_NATIVEORACLE_H
#define ASSAY_ORACLES_NATIVE_NATIVEORACLE_H

#include "isolation/Death.h"
#include "oracles/refinement/SecondOpinion.h"

namespace assay {

/// It sets up nothing until it is needed. One native run may take
/// Limits::passSeconds.
std::unique_ptr<SecondOpinion> makeNativeOracle(Limits limits);

} // namespace assay

#endif // ASSAY_ORACLES_NATIVE_NATIVEORACLE_H
