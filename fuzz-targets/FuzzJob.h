// One of a campaign's parallel jobs. It keeps a worker in the case loop, finds
// out what each death of that worker means, and hands failures to its intake.

#ifndef ASSAY_FUZZ_TARGETS_FUZZJOB_H
#define ASSAY_FUZZ_TARGETS_FUZZJOB_H

#include "fuzz-targets/CaseLoop.h"
#include "isolation/SharedMemory.h"

namespace assay {

class FuzzJob {
public:
  FuzzJob(const CaseStream &stream, Judge &judge, FindingStore store,
          std::string runId, Clock::time_point deadline, bool isRepeatable);

  /// Stops early at the deadline, or when interrupted.
  Harvest run(const Assignment &work);

private:
  enum class Task : uint8_t { Batches, OneByOne, Print };

  std::string serve(llvm::StringRef request);
  std::optional<Reply> await(Task task, const Assignment &work);
  void examineDeath(const Death &death, const Assignment &work,
                    Harvest &harvest);
  void admit(const Failure &failure, Harvest &harvest);

  const CaseStream &stream;
  Judge &judge;
  Clock::time_point deadline;
  SharedMemory<Ledger> ledger;
  Worker worker;
  IsolatedJudge isolated;
  Intake intake;
  unsigned casesSinceRestart = 0;

  struct KnownDeath {
    Verdict verdict;
    std::string findingId;
  };
  /// The deaths that have been confirmed, so that a repeat costs one restart.
  llvm::StringMap<KnownDeath> knownDeaths;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_FUZZJOB_H
