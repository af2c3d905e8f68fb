#include "reports/records/Finding.h"

#include "reports/records/Signature.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace assay;

std::string assay::describeNeeds(const Judgement &judgement) {
  return llvm::join(llvm::map_range(judgement.needs, needName), ", ");
}

std::string assay::needsRemark(const Judgement &judgement) {
  return judgement.needs.empty() ? ""
                                 : " [needs " + describeNeeds(judgement) + "]";
}

std::string Finding::id() const { return shortHash(signature); }

uint64_t Finding::count() const {
  uint64_t total = 0;
  for (const auto &[run, times] : hits)
    total += times;
  return total;
}

void Finding::uniteHits(const Finding &other) {
  for (const auto &[run, times] : other.hits)
    hits[run] = std::max(hits[run], times);
}

unsigned assay::reportRank(const Judgement &judgement) {
  enum { WrongValue, OtherDifference, OtherVerdict, Kinds };
  bool isWrongValue = llvm::is_contained(
      {Symptom::Value, Symptom::Shape, Symptom::Events}, judgement.symptom);
  return !judgement.needs.empty() * Kinds +
         (judgement.verdict != Verdict::Miscompile ? OtherVerdict
          : isWrongValue                           ? WrongValue
                                                   : OtherDifference);
}

llvm::StringRef Finding::culpritFunction() const {
  return llvm::StringRef(culprit).split(" (").first;
}

llvm::StringRef Finding::culpritFile() const {
  return llvm::StringRef(culprit)
      .split(" (")
      .second.rtrim(')')
      .split(':')
      .first;
}

/// The start of a message, without its place and its numbers in brackets.
static std::string withoutDetails(llvm::StringRef message) {
  constexpr size_t maxLength = 80;
  static const llvm::Regex details(
      " \\(-?[0-9][^)]*\\)| at (line |[^ ]*:|<[^>]*>:)[0-9].*");
  std::string text =
      details.sub("", details.sub("", message.split('\n').first));
  return text.size() > maxLength ? text.substr(0, maxLength) + "..." : text;
}

static std::string describeFailure(const Judgement &judgement) {
  switch (judgement.symptom) {
  case Symptom::Value:
    return "a wrong value";
  case Symptom::Shape:
    return "a wrong shape";
  case Symptom::Poison:
    return "poison for a value";
  case Symptom::Events:
    return "other prints or calls";
  case Symptom::Endless:
    return "an endless loop";
  case Symptom::Identity:
    return "another buffer";
  case Symptom::Ending:
    return "another ending";
  case Symptom::Symbol:
    return "a lost symbol";
  case Symptom::Undefined:
    return judgement.witness ? withoutDetails(judgement.witness->difference)
                             : "undefined behaviour";
  case Symptom::None:
    return withoutDetails(judgement.reason);
  }
  llvm_unreachable("every symptom is handled");
}

std::string Finding::summary() const {
  std::string text = describeFailure(judgement);
  llvm::StringRef step =
      judgement.step ? llvm::StringRef(judgement.step->op).rsplit('.').second
                     : "";
  if (!step.empty())
    text += " after " + step.str();
  else if (!edit.empty() && judgement.verdict == Verdict::Miscompile)
    text += " where it " + edit;
  if (!culprit.empty())
    text += (" (in " + culpritFunction() + (culpritFile().empty() ? "" : ", ") +
             culpritFile() + ")")
                .str();
  else if (!pattern.empty() && step.empty())
    text += " (by " + pattern + ")";
  return text + needsRemark(judgement);
}

std::string Finding::title() const {
  return (verdictName(judgement.verdict) +
          (judgement.pass.empty() ? "" : " in ") + judgement.pass + ": " +
          summary())
      .str();
}
