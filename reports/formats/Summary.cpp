#include "reports/formats/Summary.h"

#include "reports/formats/Text.h"

#include "llvm/Support/FormatVariadic.h"

using namespace assay;

Summary::Summary(const Results &results) {
  std::map<std::string, double> firstSeen;
  llvm::StringRef latest;
  samples.emplace_back();
  for (const RunRecord *run : results.runsInOrder()) {
    for (Sample sample : run->samples) {
      sample.seconds += seconds;
      sample.tally += tally;
      samples.push_back(std::move(sample));
    }
    // The shards of a campaign are one run here.
    llvm::StringRef campaign =
        llvm::StringRef(run->description).split(" --shard ").first;
    if (std::exchange(latest, campaign) != campaign ||
        campaign == run->description)
      newFindings.clear();
    for (const auto &[id, second] : run->firstSeen)
      if (firstSeen.try_emplace(id, seconds + second).second &&
          !llvm::is_contained(run->known, id) && results.findings.contains(id))
        newFindings.insert(id);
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
  if (newFindings.size() == results.findings.size())
    newFindings.clear();
}

std::string Summary::headline(const Results &results) const {
  std::string unread;
  if (!results.damaged.empty())
    unread =
        " Could not read " + counted(results.damaged.size(), "record") + ".";
  return llvm::formatv(
      "Findings: {0}{6}. Cases: {1:n} in {2:f0} s, of which the "
      "passes changed {3:n}. Verdicts: {4}.{5}",
      results.findings.size(), tally.cases, seconds, tally.changed,
      describeCounts(tally.verdicts), unread,
      newFindings.empty()
          ? ""
          : ", of which new: " + std::to_string(newFindings.size()));
}
