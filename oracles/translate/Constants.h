// The storage of globals and constants that are dense arrays of numbers.

#ifndef ASSAY_ORACLES_TRANSLATE_CONSTANTS_H
#define ASSAY_ORACLES_TRANSLATE_CONSTANTS_H

#include "oracles/translate/ModuleTranslator.h"

namespace assay {

/// An array of the static `type` that holds `value`, or is unspecified if that
/// is null. Nothing unless its elements are numbers.
std::optional<GlobalDefinition> describeDenseGlobal(ModuleTranslator &module,
                                                    mlir::ShapedType type,
                                                    mlir::ElementsAttr value);

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_CONSTANTS_H
