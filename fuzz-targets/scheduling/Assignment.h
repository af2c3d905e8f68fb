// What a campaign asks of one of its jobs, and what it gets back.

#ifndef ASSAY_FUZZ_TARGETS_SCHEDULING_ASSIGNMENT_H
#define ASSAY_FUZZ_TARGETS_SCHEDULING_ASSIGNMENT_H

#include "fuzz-targets/scheduling/Traits.h"
#include "oracles/ir/Random.h"
#include "oracles/judge/IsolatedJudge.h"

#include <array>
#include <chrono>

namespace assay {

using Clock = std::chrono::steady_clock;

inline double secondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

struct Assignment {
  static constexpr unsigned maxCases = 1024;

  /// The cases first, first + stride, ...; `count` of them.
  uint64_t first = 0, stride = 1;
  unsigned count = 0;
  /// For CaseStream::pick().
  std::vector<unsigned> weights;
  /// The solver sees one case in so many, or none if this is zero.
  unsigned solverEvery = 0;
  /// From Steering::patience(); empty if only the user's limit holds.
  std::vector<float> patience;
  /// Every failure comes with its text.
  bool needsText = false;

  uint64_t index(unsigned position) const { return first + position * stride; }

  /// By a hash, so that no shard gets all of the solver's cases.
  bool usesSolver(uint64_t index) const {
    return solverEvery != 0 && core::mixSeeds(0, index) % solverEvery == 0;
  }
};

inline auto wireFields(Assignment &work) {
  return std::tie(work.first, work.stride, work.count, work.weights,
                  work.solverEvery, work.patience, work.needsText);
}

/// A string that can lie in shared memory. What does not fit is cut off.
class ShortText {
public:
  ShortText &operator=(llvm::StringRef text) {
    size = std::string_view(text).copy(letters.data(), letters.size());
    return *this;
  }
  llvm::StringRef str() const { return {letters.data(), size}; }

private:
  uint8_t size = 0;
  std::array<char, 191> letters;
};

/// What became of one case.
struct CaseRecord {
  uint64_t index = 0;
  unsigned generator = 0;
  Verdict verdict = Verdict::Inconclusive;
  bool changed = false, usedSolver = false;
  /// The user's tool could not take the program or its passes.
  bool rejected = false;
  /// All that the case has cost, also in a restart.
  float seconds = 0;
  /// From changesBetween(), for a sample of the cases.
  Traits changes;
  /// The names of its passes, each followed by a comma.
  ShortText passes;
  /// Set if the interpreter was audited on its program.
  std::optional<NativeOpinion::Status> audit;
  /// Why it was not judged, or else what the audit has found.
  ShortText reason;
};

struct Failure {
  /// Empty if running the case again will give it. The report then has no
  /// output, and is empty too after a death that repeats an earlier one.
  CaseText text;
  CaseReport report;
  /// Its place in the assignment.
  unsigned position = 0;
  /// After a death, these two are not known.
  Traits traits;
  unsigned ops = UINT_MAX;
  /// Its quickSignature(), which the job sets.
  std::string way;
};

inline auto wireFields(Failure &failure) {
  return std::tie(failure.text, failure.report, failure.position,
                  failure.traits, failure.ops, failure.way);
}

/// One failure, traced to a stored finding.
struct Sighting {
  /// Empty if the failure could not be traced.
  std::string id;
  /// The finding's own.
  Judgement judgement;
  std::vector<std::string> stack;
  std::string signature;
  /// The folder did not hold the finding before.
  bool isNew = false;
  /// What the failure kept through its reduction.
  Traits traits;
};

inline auto wireFields(Sighting &sighting) {
  return std::tie(sighting.id, sighting.judgement, sighting.stack,
                  sighting.signature, sighting.isNew, sighting.traits);
}

/// Either to run the cases of `work`, or to trace the failure of its one case.
struct Task {
  Assignment work;
  /// If it has no text, the case is run again first.
  std::optional<Failure> failure;
  unsigned generator = 0;
  /// Its way of failing has a finding, so an unfinished reduction is dropped.
  bool isOptional = false;
};

inline auto wireFields(Task &task) {
  return std::tie(task.work, task.failure, task.generator, task.isOptional);
}

struct Harvest {
  std::vector<CaseRecord> records;
  /// In the order of their records.
  std::vector<Failure> failures;
  Sighting sighting;
  /// The campaign's end, or a signal, came before the task's.
  bool isCutShort = false;
  /// Why the campaign cannot go on, such as a full disk.
  std::string error;
  double seconds = 0;
  /// The resident memory of the job, and of its worker in the case loop.
  uint64_t jobMegabytes = 0, workerMegabytes = 0;
};

inline auto wireFields(Harvest &harvest) {
  return std::tie(harvest.records, harvest.failures, harvest.sighting,
                  harvest.isCutShort, harvest.error, harvest.seconds,
                  harvest.jobMegabytes, harvest.workerMegabytes);
}

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_SCHEDULING_ASSIGNMENT_H
