#include "reports/records/Finding.h"

#include "reports/records/Signature.h"

#include "llvm/ADT/StringExtras.h"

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

std::string Finding::title() const {
  std::string text = verdictName(judgement.verdict).str();
  if (!judgement.pass.empty())
    text += " in " + judgement.pass;
  if (!pattern.empty())
    text += " (" + pattern + ")";
  text += needsRemark(judgement);

  llvm::StringRef detail = judgement.reason;
  if (judgement.witness && !judgement.witness->difference.empty())
    detail = judgement.witness->difference;
  detail = detail.split('\n').first;
  constexpr size_t maxDetail = 120;
  if (detail.size() > maxDetail)
    return text + ": " + detail.take_front(maxDetail).str() + "...";
  return detail.empty() ? text : text + ": " + detail.str();
}
