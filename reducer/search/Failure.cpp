#include "reducer/search/Failure.h"

#include "reports/records/Signature.h"

using namespace assay;

/// Leaves out the pass, which may be known only once the pipeline is shorter.
static std::string symptomOf(Judgement judgement,
                             llvm::ArrayRef<std::string> stack) {
  judgement.pass.clear();
  return quickSignature(judgement, stack);
}

std::string Failure::bucket() const {
  // A plain failure must not pass for a repeat of one that needs more.
  return quickSignature(judgement, stack) +
         (judgement.needs.empty() ? "" : ", with needs");
}

std::optional<Failure> Failure::first(const CaseText &text,
                                      const CaseReport &report) {
  for (const Judgement &judgement : report.judgements)
    if (isFinding(judgement.verdict))
      return of(text, report, judgement);
  return std::nullopt;
}

std::optional<Failure> Failure::alike(const CaseText &text,
                                      const CaseReport &report,
                                      bool orPlainer) const {
  auto laysBare = [&](const Judgement &other) {
    return orPlainer && other.verdict == Verdict::Miscompile &&
           !llvm::is_contained({Symptom::Undefined, Symptom::Endless,
                                Symptom::Identity, Symptom::Ending,
                                Symptom::Symbol},
                               other.symptom);
  };
  auto isNeeded = [&](Need need) {
    // Only a thorough judgement says whether a value is extreme.
    return need == Need::ExtremeValue ||
           llvm::is_contained(judgement.needs, need);
  };
  for (const Judgement &other : report.judgements)
    if (other.verdict == judgement.verdict &&
        llvm::all_of(other.needs, isNeeded) &&
        (laysBare(other) || symptomOf(other, report.stackOf(other)) ==
                                symptomOf(judgement, stack)))
      return of(text, report, other);
  return std::nullopt;
}
