// The hot loop of a campaign: generate, run and judge, inside a worker.

#ifndef ASSAY_FUZZ_TARGETS_CAMPAIGN_CASELOOP_H
#define ASSAY_FUZZ_TARGETS_CAMPAIGN_CASELOOP_H

#include "fuzz-targets/scheduling/Assignment.h"
#include "fuzz-targets/scheduling/CaseStream.h"

#include <atomic>

namespace assay {

/// The records of an assignment. They lie in shared memory, so a death loses
/// none, and the record at `done` says which case was under way.
struct Ledger {
  std::atomic<unsigned> done;
  std::array<CaseRecord, Assignment::maxCases> records;
  /// The worker's resident memory, when it last answered.
  uint64_t megabytes;
};

/// Works from `ledger.done` on, `batchSize` cases at a time, until a batch has
/// failures or errors, or the assignment ends.
std::vector<Failure> runCaseLoop(const CaseStream &stream, Judge &judge,
                                 const Assignment &work, unsigned batchSize,
                                 Ledger &ledger);

/// Case `index` as text, which asks for the oracles that the stream gives it.
CaseText textOfCase(const CaseStream &stream, uint64_t index,
                    const Case &testCase);

/// Copies the verdict that speaks for a case into its record.
void recordVerdict(CaseRecord &record, llvm::ArrayRef<Judgement> judgements);

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_CAMPAIGN_CASELOOP_H
