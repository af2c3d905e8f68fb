// What one run of a campaign did: its totals, its passes and its course.

#ifndef ASSAY_REPORTS_RECORDS_RUNRECORD_H
#define ASSAY_REPORTS_RECORDS_RUNRECORD_H

#include "oracles/verdict/Verdict.h"
#include "reports/records/Blocks.h"
#include "reports/records/Footprint.h"
#include "reports/records/Unreached.h"

#include <array>
#include <cstdint>
#include <map>
#include <optional>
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
  /// By the role of a process: its most resident memory since the last sample.
  std::map<std::string, uint64_t> megabytes;
};

/// Of one generator and bucket: how many early cases fail so, and which first.
struct BucketCount {
  uint64_t count = 0, first = 0;
};

/// What a later start needs to go on where a run has stopped.
struct Checkpoint {
  /// Changes with the programs, plugins and limits that decide the verdicts.
  std::string build;
  /// The run's totals hold all of its cases below this one.
  uint64_t nextCase = 0;
  /// By the ID of a finding: how many of those cases met it.
  std::map<std::string, uint64_t> hits;
  std::map<std::string, Tally> generators;
  std::map<std::string, BucketCount> earlyFailures;
  std::vector<Footprint> footprints;
  /// The first few cases that ended as `error`, each with its reason.
  std::vector<std::string> errors;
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
  /// At its end; empty likewise.
  UnreachedByPass unreached;
  /// By the ID of a finding: the second at which this run first met it.
  std::map<std::string, double> firstSeen;
  /// The IDs of the findings that `--known` has excused.
  std::vector<std::string> known;
  /// In order of time.
  std::vector<Sample> samples;
  /// For the next sample.
  std::map<std::string, uint64_t> megabytes;
  std::optional<Checkpoint> checkpoint;

  /// Whether this is the record to keep, of two with one ID.
  bool supersedes(const RunRecord &other) const;

  /// Sets `seconds`, and notes the totals. However often it is called, at most
  /// `maxSamples` are kept, evenly spread.
  void sample(double now);
  static constexpr size_t maxSamples = 200;
};

/// An ID that no other run has.
std::string newRunId();

/// The ID of every run of these `settings`, which must determine its cases. A
/// run that is started again then goes on from its earlier counts.
std::string repeatableRunId(llvm::StringRef settings);

} // namespace assay

#endif // ASSAY_REPORTS_RECORDS_RUNRECORD_H
