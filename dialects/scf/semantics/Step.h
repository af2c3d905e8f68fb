// The step of an scf loop.

#ifndef ASSAY_DIALECTS_SCF_SEMANTICS_STEP_H
#define ASSAY_DIALECTS_SCF_SEMANTICS_STEP_H

#include "oracles/translate/Translator.h"

namespace assay {

/// A pass that multiplies a step may make it wrap, and then the loop's
/// increment overflows.
Scalar stepOf(Translator &t, mlir::Value step);

} // namespace assay

#endif // ASSAY_DIALECTS_SCF_SEMANTICS_STEP_H
