// Arguments as users write them, and as a witness shows them: MLIR attributes.

#ifndef ASSAY_ORACLES_REFINEMENT_TEXT_ARGUMENTS_H
#define ASSAY_ORACLES_REFINEMENT_TEXT_ARGUMENTS_H

#include "oracles/translate/ModuleTranslator.h"

#include "llvm/Support/Error.h"

namespace assay {

/// Each of `texts` is an attribute or "@FILE.npy". Numbers convert by value, a
/// single one fills a whole buffer, and a pointer takes the bytes it points to.
llvm::Expected<core::Input> parseArguments(llvm::ArrayRef<std::string> texts,
                                           const Interface &interface,
                                           mlir::MLIRContext &context);

/// The reverse.
std::vector<std::string> printArguments(const core::Input &input,
                                        const Interface &interface);

/// The rest of `input` that a run has read, such as the results of external
/// calls. Empty if there is none. `counts` are Interpreter::elementsRead.
std::string describeSurroundings(const core::Input &input,
                                 const Interface &interface,
                                 llvm::ArrayRef<uint64_t> counts);

} // namespace assay

#endif // ASSAY_ORACLES_REFINEMENT_TEXT_ARGUMENTS_H
