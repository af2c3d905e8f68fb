// Gives a tool many programs as the nested modules of one, which spares it a
// context, and the loading of dialects, for each.

#ifndef ASSAY_PASSES_RUNNERS_NESTS_H
#define ASSAY_PASSES_RUNNERS_NESTS_H

#include "isolation/Subprocess.h"

#include "mlir/IR/BuiltinOps.h"

namespace assay {

/// How the programs of one command have fared. A failure makes the others of
/// its nest run again, so nests shrink as failures get frequent.
struct NestHistory {
  size_t programs = 100, failures = 1;
};

/// What a tool of the MLIR `version` makes of each of `programs`, which are
/// texts in generic form. Null for those that must be run alone, as they fail
/// or are left without company. `run` runs the tool on one module.
std::vector<mlir::OwningOpRef<mlir::ModuleOp>>
runInNests(llvm::ArrayRef<llvm::StringRef> programs,
           llvm::function_ref<ProgramRun(llvm::StringRef)> run,
           llvm::StringRef version, mlir::MLIRContext &context,
           NestHistory &history);

} // namespace assay

#endif // ASSAY_PASSES_RUNNERS_NESTS_H
