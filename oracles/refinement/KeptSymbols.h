// What a target must keep of the source's symbols, whatever they compute: each
// public one, with its linkage, and whether a global is one for each thread.

#ifndef ASSAY_ORACLES_REFINEMENT_KEPTSYMBOLS_H
#define ASSAY_ORACLES_REFINEMENT_KEPTSYMBOLS_H

#include "oracles/translate/SymbolIndex.h"
#include "oracles/verdict/Verdict.h"

namespace assay {

/// The miscompilation, if `target` has lost `symbol` of `source`, or one of
/// those traits. `hasState` says that it is a private global that is written.
std::optional<Judgement> checkSymbolIsKept(const SymbolIndex &source,
                                           const SymbolIndex &target,
                                           mlir::Operation *symbol,
                                           bool hasState);

} // namespace assay

#endif // ASSAY_ORACLES_REFINEMENT_KEPTSYMBOLS_H
