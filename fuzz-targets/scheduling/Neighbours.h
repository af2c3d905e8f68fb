// Ordinary cases for a failure that no generator has made. Without them, the
// place at which a pass decides to act at all would be the culprit of most
// faults.

#ifndef ASSAY_FUZZ_TARGETS_SCHEDULING_NEIGHBOURS_H
#define ASSAY_FUZZ_TARGETS_SCHEDULING_NEIGHBOURS_H

#include "fuzz-targets/scheduling/CaseStream.h"

#include "llvm/ADT/StringSet.h"

namespace assay {

/// As Locator::Ordinary asks for it.
class Neighbours {
public:
  /// A program of the bundled generator that is most like `reduced`, with its
  /// passes.
  Case operator()(const Case &reduced, unsigned, uint64_t number);

private:
  /// The names of the ops and the passes that each generator has shown.
  std::vector<llvm::StringSet<>> vocabularies;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_SCHEDULING_NEIGHBOURS_H
