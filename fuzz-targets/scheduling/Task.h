// What a campaign asks of one of its jobs, and what it gets back.

#ifndef ASSAY_FUZZ_TARGETS_SCHEDULING_TASK_H
#define ASSAY_FUZZ_TARGETS_SCHEDULING_TASK_H

#include "fuzz-targets/scheduling/Footprints.h"
#include "fuzz-targets/scheduling/Traits.h"
#include "oracles/ir/Random.h"
#include "reducer/search/Failure.h"

#include <array>
#include <chrono>

namespace assay {

using Clock = std::chrono::steady_clock;

inline double secondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

enum class SolverUse { Off, Sample, All };

struct CaseRange {
  static constexpr unsigned maxCases = 1024;

  /// The cases first, first + stride, ...; `count` of them.
  uint64_t first = 0, stride = 1;
  unsigned count = 0;
  /// For CaseStream::pick().
  std::vector<unsigned> weights;
  SolverUse solver = SolverUse::Off;
  /// From Steering::patience(); empty if only the user's limit holds.
  std::vector<float> patience;
  /// Each failure is traced for these.
  Footprints footprints;
  /// Every failure comes with its text.
  bool needsText = false;
  /// Its one case has failed before; with its text, if it was a mutant.
  bool isRerun = false;
  std::optional<CaseText> mutant;

  uint64_t index(unsigned position) const { return first + position * stride; }

  /// By a hash, so that no shard gets all of the solver's cases.
  bool usesSolver(uint64_t index) const {
    constexpr unsigned sampleEvery = 32;
    return solver == SolverUse::Sample
               ? core::mixSeeds(0, index) % sampleEvery == 0
               : solver == SolverUse::All;
  }
};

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
  Cause cause = Cause::Other;
  bool changed = false, usedSolver = false;
  /// The search has made it, from a case of that generator.
  bool isMutant = false;
  /// The user's tool could not take the program or its passes.
  bool rejected = false;
  /// It fails, and so does the baseline.
  bool isInBaseline = false;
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

/// A failure, with what a campaign knows of its case.
struct FailedCase {
  CaseRecord record;
  /// It has no text and no output if running the case again will give them.
  Failure failure;
  /// Failure::bucket(), which the job works out.
  std::string bucket;
  Tracks tracks;
  /// After a death, this is not known.
  std::optional<unsigned> ops;
  /// From kindsRemoved().
  Traits removed;
  /// From Guide::newCode().
  std::vector<uint64_t> newCode;
  /// It is slow to reduce, so it waits for a cheaper one of its bucket until so
  /// many seconds of work have passed.
  double notBefore = 0;
  /// Its number does not give a mutant again.
  std::optional<CaseText> mutant;

  bool hasText() const { return !failure.text.program.text.empty(); }
};

/// To examine `failed` if it is set, or else to run `cases`. Either goes by the
/// footprints of `cases`.
struct Task {
  CaseRange cases;
  std::optional<FailedCase> failed;
  /// Whether to reduce it, even if it resembles a finding.
  bool reducesLookalike = true;
  /// Set if its bucket has a finding: a reduction that takes longer is dropped.
  std::optional<double> maxSeconds;
  /// False if another shard counts it.
  bool isOwn = true;
};

struct TaskResult {
  std::vector<CaseRecord> records;
  /// In the order of their records.
  std::vector<FailedCase> failures;
  /// Cases whose worker died, but not again in a fresh one; with the deaths.
  std::vector<std::string> unrepeatedDeaths;

  /// The stored finding that a reduction has led to, if any.
  std::string findingId;
  /// The folder did not hold it before.
  bool isNew = false;
  /// Nor is it likely to be an earlier one in another shape: its symptom is
  /// new, or its footprint decisive.
  bool isDistinct = false;
  /// Of that finding, if the failure was reduced.
  std::vector<Footprint> footprints;

  /// The kinds of op that are left in it then.
  std::optional<Traits> reducedKinds;
  /// The campaign's end, or a signal, came before the task's.
  bool isCutShort = false;
  /// Why the campaign cannot go on, such as a full disk.
  std::string error;
  double seconds = 0;
  /// The part of them that went to tracing the failures of a range.
  double tracingSeconds = 0;
  /// The resident memory of the job, and of its worker in the case loop.
  uint64_t jobMegabytes = 0, workerMegabytes = 0;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_SCHEDULING_TASK_H
