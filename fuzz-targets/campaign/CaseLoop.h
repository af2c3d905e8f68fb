// The hot loop of a campaign: generate, run and judge, inside a worker.

#ifndef ASSAY_FUZZ_TARGETS_CAMPAIGN_CASELOOP_H
#define ASSAY_FUZZ_TARGETS_CAMPAIGN_CASELOOP_H

#include "fuzz-targets/scheduling/CaseStream.h"
#include "fuzz-targets/scheduling/Task.h"

#include <atomic>

namespace assay {

/// The records of a range of cases. They lie in shared memory, so a death loses
/// none, and the record at `done` says which case was under way.
struct CaseLog {
  std::atomic<unsigned> done;
  /// The batch that is under way is to be the last.
  std::atomic<bool> mustStop;
  /// Where the last run of the loop began, and where its last batch ends.
  unsigned begin, end;
  std::array<CaseRecord, CaseRange::maxCases> records;
  /// The worker's resident memory, when it last finished a range.
  uint64_t megabytes;
  double tracingSeconds;
};

/// Works from `log.done` on, `batchSize` cases at a time, until the range ends
/// or a batch has failures or errors. Such a batch is not counted as done, so
/// that it is run again unless the caller gets its failures.
std::vector<FailedCase> runCaseLoop(const CaseStream &stream, Judge &judge,
                                    const CaseRange &range, unsigned batchSize,
                                    CaseLog &log);

/// Case `index` as text, which asks for the oracles that the stream gives it.
CaseText textOfCase(const CaseStream &stream, uint64_t index,
                    const Case &testCase);

/// Copies the verdict that speaks for a case into its record.
void recordVerdict(CaseRecord &record, llvm::ArrayRef<Judgement> judgements);

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_CAMPAIGN_CASELOOP_H
