#include "reports/records/Results.h"

#include "llvm/ADT/STLExtras.h"

using namespace assay;
using llvm::StringRef;

void Results::add(Finding finding) {
  Finding &kept = findings.try_emplace(finding.id(), finding).first->second;
  auto rank = [](const Finding &each) {
    return std::tuple(reportRank(each.judgement), each.ops,
                      StringRef(each.input), StringRef(each.origin));
  };
  if (rank(finding) < rank(kept))
    std::swap(kept, finding);
  kept.uniteHits(finding);
}

void Results::add(const RunRecord &run) {
  RunRecord &kept = runs.try_emplace(run.id, run).first->second;
  if (run.supersedes(kept))
    kept = run;
}

std::vector<const Finding *> Results::ranked() const {
  std::vector<const Finding *> sorted;
  sorted.reserve(findings.size());
  for (const auto &[id, finding] : findings)
    sorted.push_back(&finding);
  llvm::sort(sorted, [](const Finding *first, const Finding *second) {
    return std::tuple(reportRank(first->judgement), second->count(),
                      StringRef(first->signature)) <
           std::tuple(reportRank(second->judgement), first->count(),
                      StringRef(second->signature));
  });
  return sorted;
}

std::vector<const RunRecord *> Results::runsInOrder() const {
  std::vector<const RunRecord *> sorted;
  sorted.reserve(runs.size());
  for (const auto &[id, run] : runs)
    sorted.push_back(&run);
  llvm::sort(sorted, [](const RunRecord *first, const RunRecord *second) {
    return std::tie(first->started, first->id) <
           std::tie(second->started, second->id);
  });
  return sorted;
}
