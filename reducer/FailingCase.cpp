#include "reducer/FailingCase.h"

#include "reports/Signature.h"

using namespace assay;

/// Leaves out the pass, which may be known only once the pipeline is shorter.
static std::string wayOfFailing(Judgement judgement,
                                llvm::ArrayRef<std::string> stack) {
  judgement.pass.clear();
  return quickSignature(judgement, stack);
}

std::optional<FailingCase> FailingCase::first(const CaseText &text,
                                              const CaseReport &report) {
  for (const Judgement &judgement : report.judgements)
    if (isFinding(judgement.verdict))
      return FailingCase{text, judgement, report.output, report.stack};
  return std::nullopt;
}

std::optional<FailingCase> FailingCase::alike(const CaseText &text,
                                              const CaseReport &report,
                                              bool orPlainer) const {
  auto isPlainer = [&](const Judgement &other) {
    return orPlainer && other.verdict == Verdict::Miscompile &&
           other.symptom != Symptom::Undefined &&
           other.symptom != Symptom::Endless;
  };
  for (const Judgement &other : report.judgements)
    if (other.verdict == judgement.verdict &&
        (isPlainer(other) ||
         wayOfFailing(other, report.stack) == wayOfFailing(judgement, stack)))
      return FailingCase{text, other, report.output, report.stack};
  return std::nullopt;
}
