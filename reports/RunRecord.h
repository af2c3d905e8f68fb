// What one run of a campaign did: its totals, its passes and its course.

#ifndef ASSAY_REPORTS_RUNRECORD_H
#define ASSAY_REPORTS_RUNRECORD_H

#include "oracles/Verdict.h"
#include "reports/Blocks.h"

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace assay {

struct VerdictCounts {
  std::array<uint64_t, numVerdicts> counts = {};

  uint64_t &operator[](Verdict verdict) {
    return counts[static_cast<unsigned>(verdict)];
  }
  uint64_t operator[](Verdict verdict) const {
    return counts[static_cast<unsigned>(verdict)];
  }
  /// The sum over the verdicts of one class, such as `isFinding`.
  uint64_t sum(bool (*selects)(Verdict)) const;
  uint64_t total() const;
};

struct Tally {
  uint64_t cases = 0;
  /// The cases that the passes changed.
  uint64_t changed = 0;
  VerdictCounts verdicts;
  /// Further figures by name, which add up over runs.
  std::map<std::string, uint64_t> counters;

  Tally &operator+=(const Tally &other);
};

/// The totals of a run at one moment.
struct Sample {
  double seconds = 0;
  Tally tally;
};

struct RunRecord {
  /// From `newRunId` or `repeatableRunId`.
  std::string id;
  /// What was asked for, such as "fuzz mem2reg --seed 1".
  std::string description;
  /// When it started, in seconds since 1970.
  int64_t started = 0;
  double seconds = 0;

  Tally tally;
  /// By the name of a pass: the cases whose pipeline holds it.
  std::map<std::string, Tally> passes;
  /// In order of time; empty unless coverage was measured.
  std::vector<BlockSample> blocks;
  /// By the ID of a finding: the second at which this run first met it.
  std::map<std::string, double> firstSeen;
  /// In order of time.
  std::vector<Sample> samples;

  /// Sets `seconds`, and notes the totals. However often it is called, at most
  /// `maxSamples` are kept, evenly spread.
  void sample(double now);
  static constexpr size_t maxSamples = 200;
};

/// An ID that no other run has.
std::string newRunId();

/// The ID of every run of these `settings`, which must determine its cases. A
/// run that is started again then replaces its earlier counts.
std::string repeatableRunId(llvm::StringRef settings);

} // namespace assay

#endif // ASSAY_REPORTS_RUNRECORD_H
