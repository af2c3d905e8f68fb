// The target of an engine that is run by hand: it generates, runs and judges
// each case in the engine's own process.

#ifndef ASSAY_FUZZ_TARGETS_ENGINES_LOCALTARGET_H
#define ASSAY_FUZZ_TARGETS_ENGINES_LOCALTARGET_H

#include "fuzz-targets/engines/FuzzTarget.h"

#include "llvm/Support/Error.h"

namespace assay {

/// The engines own the command line, so the settings are the MLIR_ASSAY_*
/// variables. A `program` named mlir-assay-ENGINE-TARGET defaults to TARGET.
llvm::Expected<std::unique_ptr<FuzzTarget>>
openLocalTarget(llvm::StringRef program);

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_ENGINES_LOCALTARGET_H
