#include "fuzz-targets/scheduling/Statistics.h"

#include "reports/records/Signature.h"

using namespace assay;

static constexpr const char *baselineCounter = "in_baseline";

uint64_t Statistics::inBaseline() const {
  auto found = run.tally.counters.find(baselineCounter);
  return found == run.tally.counters.end() ? 0 : found->second;
}

static void countCase(Tally &tally, const CaseRecord &record) {
  ++tally.cases;
  tally.changed += record.changed;
  ++tally.verdicts[record.verdict];
}

void Statistics::add(const CaseRecord &record, const CaseStream &stream) {
  constexpr size_t maxObstacles = 1000, maxGists = 10000;
  countCase(run.tally, record);
  countCase(generators[stream.generators()[record.generator]->name], record);
  rejected += record.rejected;
  if (record.isMutant)
    ++run.tally.counters["mutants"];
  if (record.isInBaseline)
    ++run.tally.counters[baselineCounter];
  // A name that was cut off has no comma.
  for (llvm::StringRef rest = record.passes.str(); rest.contains(',');
       rest = rest.split(',').second)
    countCase(run.passes[rest.split(',').first.str()], record);

  constexpr size_t maxDisagreements = 10;
  if (record.audit)
    ++audits[*record.audit];
  if (record.audit >= NativeOpinion::LoweringFault &&
      disagreements.size() < maxDisagreements)
    disagreements.push_back((stream.origin(record) + ": " +
                             nativeStatusName(*record.audit) + "\n" +
                             record.reason.str())
                                .str());

  if (record.verdict < Verdict::Declined)
    return;
  llvm::StringRef reason = record.reason.str().split('\n').first;
  if (record.verdict == Verdict::Error && errors.size() < maxNamed)
    errors.push_back(stream.origin(record) + ": " + reason.str());
  if (gists.size() > maxGists)
    gists.clear();
  auto [gist, isNew] = gists.try_emplace(reason);
  if (isNew)
    gist->second = diagnosticGist(reason);
  // The gist drops quoted text, which here names the op without a meaning.
  std::string key = verdictName(record.verdict).str() + gist->second;
  if (record.verdict == Verdict::Unsupported)
    key += reason.split('\'').second.split('\'').first.split('<').first;
  if (!obstacles.contains(key) && obstacles.size() < maxObstacles)
    obstacles[key] = {record.verdict, reason.str(), stream.origin(record)};
  if (auto known = obstacles.find(key); known != obstacles.end())
    ++known->second.count;
}

std::vector<const Statistics::Obstacle *> Statistics::obstaclesByCount() const {
  std::vector<const Obstacle *> sorted;
  sorted.reserve(obstacles.size());
  for (const auto &[key, obstacle] : obstacles)
    sorted.push_back(&obstacle);
  llvm::sort(sorted, [](const Obstacle *left, const Obstacle *right) {
    return std::tie(right->count, left->origin) <
           std::tie(left->count, right->origin);
  });
  return sorted;
}
