// What a worker is doing, recorded where its parent can read it after a death.
// Outside a worker these functions do nothing.

#ifndef ASSAY_ISOLATION_PHASE_H
#define ASSAY_ISOLATION_PHASE_H

#include "llvm/ADT/Twine.h"

#include <cstdint>

namespace assay {

enum class Phase : uint8_t {
  /// Waiting for another process, which has limits of its own. Never timed.
  Wait,
  Read,
  Generate,
  /// Mutating a kept program. A death here loses nothing.
  Breed,
  /// The passes under test run. Only a death here can be a finding.
  Pass,
  Judge,
};

/// For messages, such as "reading the input".
llvm::StringRef phaseActivity(Phase phase);

/// Starts `phase` with a full allowance of time. Returns the previous phase.
Phase enterPhase(Phase phase);

/// Names the pass that runs now.
void notePass(llvm::StringRef name);

/// Tells a user who waits what the job works on, and what it does with that.
void noteSubject(const llvm::Twine &subject);
void noteActivity(const llvm::Twine &activity);

} // namespace assay

#endif // ASSAY_ISOLATION_PHASE_H
