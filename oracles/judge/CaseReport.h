// What is said of a case once it has left its worker: plain text, and no IR.

#ifndef ASSAY_ORACLES_JUDGE_CASEREPORT_H
#define ASSAY_ORACLES_JUDGE_CASEREPORT_H

#include "oracles/judge/Judge.h"

namespace assay {

struct CaseReport {
  /// One a function, or one for the module. Never empty.
  std::vector<Judgement> judgements;
  bool changed = false;
  /// What the passes gave, if there is a finding and they gave anything.
  std::string output;
  /// The functions on the stack at a crash or a hang, innermost first.
  std::vector<std::string> stack;

  /// A wrong step may come before the one that crashed.
  llvm::ArrayRef<std::string> stackOf(const Judgement &judgement) const {
    return &judgement == &judgements.back() ? llvm::ArrayRef(stack)
                                            : llvm::ArrayRef<std::string>();
  }
};

CaseReport reportOf(Outcome outcome);

} // namespace assay

#endif // ASSAY_ORACLES_JUDGE_CASEREPORT_H
