// What a campaign has seen so far.

#ifndef ASSAY_FUZZ_TARGETS_SCHEDULING_STATISTICS_H
#define ASSAY_FUZZ_TARGETS_SCHEDULING_STATISTICS_H

#include "fuzz-targets/scheduling/CaseStream.h"
#include "fuzz-targets/scheduling/Task.h"
#include "reports/records/Finding.h"
#include "reports/records/RunRecord.h"

#include <map>

namespace assay {

/// In a run's counters: the time that its jobs have spent on each kind of task.
constexpr const char *caseLoopCounter = "case_loop_ms";
constexpr const char *reducingCounter = "reducing_ms";
/// The part of both that went to failures which gave no new finding.
constexpr const char *repeatsCounter = "repeats_ms";

struct Statistics {
  struct Seen {
    /// As it is stored.
    Finding finding;
    uint64_t count = 0;
    /// The path of the user's stored case of the same bug, if any.
    std::string knownAs;
  };

  /// Cases that went unjudged for much the same reason.
  struct Obstacle {
    Verdict verdict;
    /// Of the first such case.
    std::string reason, origin;
    uint64_t count = 0;
  };

  RunRecord run;
  /// By the name of a generator.
  std::map<std::string, Tally> generators;
  /// By ID.
  std::map<std::string, Seen> findings;
  /// By verdict and the gist of the reason; a bounded number of them.
  std::map<std::string, Obstacle> obstacles;
  /// The audits of the interpreter, by their status.
  std::map<NativeOpinion::Status, uint64_t> audits;
  /// The first few that found a difference, each with its case.
  std::vector<std::string> disagreements;
  /// The first `maxNamed` of the cases that ended as `error`, and of those
  /// whose worker died only once; each with its reason.
  static constexpr size_t maxNamed = 20;
  std::vector<std::string> errors, unrepeatedDeaths;
  /// The cases that the user's tool could not take.
  uint64_t rejected = 0;
  /// The cases that an earlier start of this run had finished.
  uint64_t resumed = 0;
  /// Failing cases that belong to no finding, mostly as they were not reduced.
  uint64_t untraced = 0;

  void add(const CaseRecord &record, const CaseStream &stream);

  /// The failing cases that the baseline fails too.
  uint64_t inBaseline() const;

  /// The most frequent first.
  std::vector<const Obstacle *> obstaclesByCount() const;

  /// Remembers diagnosticGist(), which costs as much as a case.
  llvm::StringMap<std::string> gists;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_SCHEDULING_STATISTICS_H
