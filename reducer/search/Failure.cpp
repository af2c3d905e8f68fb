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

std::string Failure::symptom() const {
  // With the innermost frame first, the start of it is the top of the stack.
  if (judgement.verdict == Verdict::Crash && !stack.empty() &&
      !isInVerifier(stack)) {
    constexpr size_t framesCompared = 12;
    std::string text = "crash:";
    for (const std::string &frame :
         llvm::ArrayRef(stack).take_front(framesCompared))
      text += shortHash(frame) + " ";
    return text;
  }
  std::string text = symptomOf(judgement, stack);
  if (judgement.symptom == Symptom::Undefined && judgement.witness)
    text += ", " + diagnosticGist(llvm::StringRef(judgement.witness->difference)
                                      .split(" in ")
                                      .first.split(" (")
                                      .first);
  return text + ".";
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
    if (!orPlainer || other.verdict != Verdict::Miscompile)
      return false;
    return !llvm::is_contained({Symptom::Undefined, Symptom::Endless,
                                Symptom::Identity, Symptom::Ending,
                                Symptom::Symbol},
                               other.symptom);
  };
  // Poison may explain undefined behaviour, but is a worse report than a wrong
  // number, and often has another cause.
  auto hidesNumber = [&](const Judgement &other) {
    return other.symptom == Symptom::Poison &&
           (judgement.symptom == Symptom::Value ||
            judgement.symptom == Symptom::Events);
  };
  auto isNeeded = [&](Need need) {
    // Only a thorough judgement says whether a value is extreme.
    return need == Need::ExtremeValue ||
           llvm::is_contained(judgement.needs, need);
  };
  for (const Judgement &other : report.judgements)
    if (other.verdict == judgement.verdict && !hidesNumber(other) &&
        llvm::all_of(other.needs, isNeeded) &&
        (laysBare(other) || symptomOf(other, report.stackOf(other)) ==
                                symptomOf(judgement, stack)))
      return of(text, report, other);
  return std::nullopt;
}
