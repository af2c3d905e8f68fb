// One of a campaign's parallel jobs. It keeps a worker in the case loop, finds
// out what each death of that worker means, and reduces the failures that the
// campaign hands back to it.

#ifndef ASSAY_FUZZ_TARGETS_CAMPAIGN_FUZZJOB_H
#define ASSAY_FUZZ_TARGETS_CAMPAIGN_FUZZJOB_H

#include "fuzz-targets/campaign/CaseLoop.h"
#include "fuzz-targets/campaign/Intake.h"
#include "isolation/SharedMemory.h"

namespace assay {

class FuzzJob {
public:
  FuzzJob(const CaseStream &stream, Judge &judge, FindingStore store,
          std::string runId, Clock::time_point deadline, bool isRepeatable);

  /// Stops early at the deadline, or when interrupted.
  Harvest run(Task task);

private:
  enum class Order : uint8_t { Batches, OneByOne, Print };

  std::string serve(llvm::StringRef request);
  std::optional<Reply> await(Order order, const Assignment &work);
  Harvest runCases(const Assignment &work);
  Harvest trace(Task task);
  void replaceWorker();
  void receive(llvm::StringRef answer, Harvest &harvest);
  double passSecondsNow(const Assignment &work) const;
  bool mayBeDamaged(const CaseRecord &failed);
  std::optional<Failure> examineDeath(const Death &death,
                                      const Assignment &work);

  const CaseStream &stream;
  Judge &judge;
  Clock::time_point deadline;
  bool isRepeatable;
  SharedMemory<Ledger> ledger;
  Worker worker;
  IsolatedJudge isolated;
  Intake intake;
  unsigned casesSinceRestart = 0;
  uint64_t lastInvalidCase = 0;

  struct KnownDeath {
    Verdict verdict;
    std::string way;
  };
  /// The deaths that have been confirmed, so that a repeat costs one restart.
  llvm::StringMap<KnownDeath> knownDeaths;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_CAMPAIGN_FUZZJOB_H
