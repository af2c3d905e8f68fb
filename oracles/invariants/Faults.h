// How the reasons of the structure oracles' findings begin.

#ifndef ASSAY_ORACLES_INVARIANTS_FAULTS_H
#define ASSAY_ORACLES_INVARIANTS_FAULTS_H

#include "oracles/verdict/Verdict.h"

namespace assay {

/// The name of an op and a colon follow these two.
constexpr llvm::StringLiteral roundTripFault = "round trip of ";
constexpr llvm::StringLiteral cloneFault = "clone of ";
constexpr llvm::StringLiteral useListFault = "use lists: ";
constexpr llvm::StringLiteral repeatFault = "two runs differ: ";

/// Whether an op is at fault, whatever pass has made it.
inline bool blamesOp(const Judgement &judgement) {
  llvm::StringRef reason = judgement.reason;
  return judgement.verdict == Verdict::BrokenInvariant &&
         judgement.pass.empty() &&
         (reason.starts_with(roundTripFault) || reason.starts_with(cloneFault));
}

/// The start of the reason, such as "round trip of cf.switch", if that names
/// the cause better than the program does; or else "".
inline llvm::StringRef structuralCause(const Judgement &judgement) {
  llvm::StringRef reason = judgement.reason;
  bool differs = judgement.verdict == Verdict::BrokenInvariant &&
                 reason.starts_with(repeatFault);
  return differs || blamesOp(judgement) ? reason.split(':').first : "";
}

} // namespace assay

#endif // ASSAY_ORACLES_INVARIANTS_FAULTS_H
