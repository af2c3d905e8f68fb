// Proves that one loop nest refines another, for all sizes and at a cost that
// does not depend on them.

#ifndef ASSAY_ORACLES_POLYHEDRAL_PROVER_H
#define ASSAY_ORACLES_POLYHEDRAL_PROVER_H

#include "oracles/smt/Prover.h"

namespace assay::poly {

struct Answer : smt::Answer {
  /// Of a proof: the source is defined on some input.
  bool hasDefinedInput = false;
  /// Of no proof: the sizes and integers of the smallest input on which a step
  /// failed. The target may be right on it all the same.
  std::optional<core::Input> suspect;
  /// The source is defined wherever its sizes and indices fit.
  bool isSourceTame = false;
  /// Why the target is undefined on the suspect, if it is.
  std::string targetFault;
};

/// It uses the programs, slots, quirks and liberties of `question`, and never
/// refutes. Answers do not depend on the machine's load.
Answer prove(const smt::Question &question);

/// Computes one element of the contents called `name` in both programs, from
/// only the values that it depends on. True if the source is defined on `input`
/// and gives a number there that the target does not. A number that the source
/// may round otherwise counts only if `isExact`.
bool confirmDifference(const smt::Question &question, const core::Input &input,
                       llvm::StringRef name, uint64_t element, bool isExact);

} // namespace assay::poly

#endif // ASSAY_ORACLES_POLYHEDRAL_PROVER_H
