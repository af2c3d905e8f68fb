// The core function that makes a function's arguments from the input, calls it,
// and observes all that it leaves behind.

#ifndef ASSAY_ORACLES_TRANSLATE_OUTSIDE_ENTRYFUNCTION_H
#define ASSAY_ORACLES_TRANSLATE_OUTSIDE_ENTRYFUNCTION_H

#include "oracles/translate/Translator.h"

namespace assay {

/// Builds the program of `module` around `function`, which is or stands for the
/// source's `sourceFunction`. The types of that decide what is read and
/// observed, so that a source and its target have traces of one form. False if
/// `module.failure` is set.
bool translateEntry(ModuleTranslator &module, mlir::Operation *function,
                    mlir::Operation *sourceFunction);

/// One more call by the outside, on plain arguments of its own. The names of
/// its inputs and results end in `suffix`.
void callFromOutside(Translator &t, mlir::Operation *function,
                     mlir::Operation *sourceFunction,
                     const std::string &suffix);

/// Such a call of one of Interface::stateFunctions, if the input chooses one.
void callSomeStateFunction(Translator &t, const std::string &when);

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_OUTSIDE_ENTRYFUNCTION_H
