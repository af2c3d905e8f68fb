#include "reports/formats/Summary.h"

#include "reports/formats/Text.h"

#include "llvm/Support/FormatVariadic.h"

using namespace assay;

Summary::Summary(const Results &results) {
  std::map<std::string, double> firstSeen;
  samples.emplace_back();
  for (const RunRecord *run : results.runsInOrder()) {
    for (Sample sample : run->samples) {
      sample.seconds += seconds;
      sample.tally += tally;
      samples.push_back(std::move(sample));
    }
    for (const auto &[id, second] : run->firstSeen)
      firstSeen.try_emplace(id, seconds + second);
    for (const auto &[pass, passTally] : run->passes)
      passes[pass].tally += passTally;
    tally += run->tally;
    seconds += run->seconds;
  }

  for (const auto &[id, finding] : results.findings) {
    if (!finding.judgement.pass.empty())
      ++passes[finding.judgement.pass].findings;
    if (auto seen = firstSeen.find(id); seen != firstSeen.end())
      discoveries.push_back(seen->second);
  }
  llvm::sort(discoveries);
}

std::string Summary::headline(const Results &results) const {
  std::string unread;
  if (!results.damaged.empty())
    unread =
        " Could not read " + counted(results.damaged.size(), "record") + ".";
  return llvm::formatv("Findings: {0}. Cases: {1:n} in {2:f0} s, of which the "
                       "passes changed {3:n}. Verdicts: {4}.{5}",
                       results.findings.size(), tally.cases, seconds,
                       tally.changed, describeCounts(tally.verdicts), unread);
}
