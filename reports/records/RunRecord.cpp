#include "reports/records/RunRecord.h"

#include "reports/records/Signature.h"

#include <numeric>
#include <random>
#include <utility>

using namespace assay;

uint64_t VerdictCounts::sum(bool (*selects)(Verdict)) const {
  uint64_t result = 0;
  for (unsigned index = 0; index < numVerdicts; ++index)
    if (selects(static_cast<Verdict>(index)))
      result += counts[index];
  return result;
}

uint64_t VerdictCounts::total() const {
  return std::accumulate(counts.begin(), counts.end(), uint64_t(0));
}

Tally &Tally::operator+=(const Tally &other) {
  cases += other.cases;
  changed += other.changed;
  for (unsigned index = 0; index < numVerdicts; ++index)
    verdicts.counts[index] += other.verdicts.counts[index];
  for (const auto &[name, value] : other.counters)
    counters[name] += value;
  return *this;
}

void RunRecord::sample(double now) {
  seconds = now;
  // Keep the first sample of each of maxSamples - 1 equal slices of the time.
  // Slices only ever double, so that no slice loses its sample later.
  double slice = 1.0 / 64;
  while (slice * (maxSamples - 1) <= now)
    slice *= 2;
  auto sameSlice = [slice](const Sample &first, const Sample &second) {
    return int64_t(first.seconds / slice) == int64_t(second.seconds / slice);
  };
  samples.erase(std::unique(samples.begin(), samples.end(), sameSlice),
                samples.end());
  samples.push_back({now, tally, std::exchange(megabytes, {})});
}

bool RunRecord::supersedes(const RunRecord &other) const {
  if (checkpoint && other.checkpoint &&
      checkpoint->build != other.checkpoint->build)
    return started >= other.started;
  return std::tie(tally.cases, started) >=
         std::tie(other.tally.cases, other.started);
}

std::string assay::newRunId() {
  std::random_device source;
  return shortHash(std::to_string(source()) + " " + std::to_string(source()));
}

std::string assay::repeatableRunId(llvm::StringRef settings) {
  return shortHash(settings);
}
