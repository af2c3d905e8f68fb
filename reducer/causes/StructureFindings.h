// What blame and reduction do for a failure that the structure oracles found.

#ifndef ASSAY_REDUCER_CAUSES_STRUCTUREFINDINGS_H
#define ASSAY_REDUCER_CAUSES_STRUCTUREFINDINGS_H

#include "reducer/search/FailingCase.h"
#include "reducer/search/Workshop.h"

#include "llvm/Support/SaveAndRestore.h"

namespace assay {

/// While it lives, the workshop asks the structure oracles if, and only if,
/// `failure` does not show without them.
class StructureScope {
public:
  /// `given` is the program as it came. That of `failure` is normalized.
  StructureScope(Workshop &workshop, const Source &given,
                 const FailingCase &failure);

private:
  llvm::SaveAndRestore<bool> restore;
};

/// If an op is at fault, the program that has it, without any pass.
FailingCase withoutInnocentPasses(Workshop &workshop, FailingCase failure);

} // namespace assay

#endif // ASSAY_REDUCER_CAUSES_STRUCTUREFINDINGS_H
