// What passes and transform ops are allowed to do beyond exact refinement.

#ifndef ASSAY_PASSES_CATALOGUE_H
#define ASSAY_PASSES_CATALOGUE_H

#include "passes/Case.h"

namespace assay {

struct Liberties {
  /// Floating-point reductions may be reordered.
  bool reassociates = false;
  /// Floating-point results may change.
  bool approximates = false;
  /// No dynamic size exceeds the vector size that a schedule gives for it.
  bool assumesSizesFitVectors = false;
  /// It rests on a promise that the program does not state, or puts other code
  /// in an op's place. So a difference need not be its fault.
  bool trustsItsUser = false;
};

/// What the passes of `testCase`, and the schedule that they apply, may do.
Liberties libertiesOf(const Case &testCase);

/// What one pass may do, with any of its options.
Liberties libertiesOfPass(llvm::StringRef name);

/// Whether a run of `pipeline` leaves something in the context that the next
/// run would meet.
bool leavesStateBehind(llvm::StringRef pipeline);

} // namespace assay

#endif // ASSAY_PASSES_CATALOGUE_H
