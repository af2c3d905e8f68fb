// A case that is known to fail, with the evidence.

#ifndef ASSAY_REDUCER_SEARCH_FAILINGCASE_H
#define ASSAY_REDUCER_SEARCH_FAILINGCASE_H

#include "oracles/judge/IsolatedJudge.h"

namespace assay {

struct FailingCase {
  CaseText text;
  /// Its verdict is a finding.
  Judgement judgement;
  /// What the passes gave, if anything.
  std::string output;
  std::vector<std::string> stack;

  /// `judgement` is one of `report`, which is about `text`.
  static FailingCase of(const CaseText &text, const CaseReport &report,
                        const Judgement &judgement) {
    return {text, judgement, report.output, report.stackOf(judgement)};
  }

  /// The first finding in `report`, which is about `text`.
  static std::optional<FailingCase> first(const CaseText &text,
                                          const CaseReport &report);

  /// The first finding in `report` that fails in the way that this does: with
  /// the same verdict, and the same symptom, diagnostic or stack, and with a
  /// witness that needs nothing more.
  /// If `orPlainer`, a wrong result may take the place of the endless loop or
  /// the undefined behaviour that it led to.
  std::optional<FailingCase> alike(const CaseText &text,
                                   const CaseReport &report,
                                   bool orPlainer = false) const;
};

} // namespace assay

#endif // ASSAY_REDUCER_SEARCH_FAILINGCASE_H
