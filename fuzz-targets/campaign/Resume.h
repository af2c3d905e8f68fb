// Decides whether a counted campaign may go on from an earlier start.

#ifndef ASSAY_FUZZ_TARGETS_CAMPAIGN_RESUME_H
#define ASSAY_FUZZ_TARGETS_CAMPAIGN_RESUME_H

#include "fuzz-targets/scheduling/Scheduler.h"

namespace assay {

/// A hash that changes when this program, MLIR, a plugin, the user's tool, a
/// seed or a limit does, so that no run goes on from verdicts that no longer
/// hold.
std::string fingerprintOf(const CaseStream &stream, Judge &judge,
                          bool isRepeatable);

/// Those of the run that `options` describe: as it left them among the
/// `earlier` runs if it can go on from there, or else empty.
Statistics startingStatistics(const CampaignOptions &options,
                              const Results &earlier);

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_CAMPAIGN_RESUME_H
