// A case that is known to fail, with the evidence.

#ifndef ASSAY_REDUCER_SEARCH_FAILURE_H
#define ASSAY_REDUCER_SEARCH_FAILURE_H

#include "oracles/judge/CaseReport.h"

namespace assay {

/// Whether the passes are known to have done nothing wrong.
inline bool isRight(Verdict verdict) {
  return isJudged(verdict) || verdict == Verdict::Unchanged ||
         verdict == Verdict::Declined;
}

struct Failure {
  CaseText text;
  /// Its verdict is a finding.
  Judgement judgement;
  /// What the passes gave, if anything.
  std::string output;
  std::vector<std::string> stack;

  /// `judgement` is one of `report`, which is about `text`.
  static Failure of(const CaseText &text, const CaseReport &report,
                    const Judgement &judgement) {
    return {text, judgement, report.output, report.stackOf(judgement)};
  }

  /// The first finding in `report`, which is about `text`.
  static std::optional<Failure> first(const CaseText &text,
                                      const CaseReport &report);

  /// What failures that look alike before any reduction have in common.
  std::string bucket() const;

  /// What the failures of one cause have in common in any pass: the verdict,
  /// with the gist of a diagnostic or the stack of a crash.
  std::string symptom() const;

  /// The first finding in `report` that fails as this does: with
  /// the same verdict, and the same symptom, diagnostic or stack, and with a
  /// witness that needs nothing more.
  /// If `orPlainer`, a wrong result may take the place of the endless loop or
  /// the undefined behaviour that it led to.
  std::optional<Failure> alike(const CaseText &text, const CaseReport &report,
                               bool orPlainer = false) const;
};

/// A pass that reads stray memory gives either, by chance.
inline bool isCrashOrInvalid(Verdict verdict) {
  return verdict == Verdict::Crash || verdict == Verdict::InvalidIR;
}

} // namespace assay

#endif // ASSAY_REDUCER_SEARCH_FAILURE_H
