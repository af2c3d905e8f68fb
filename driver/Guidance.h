// The flags of coverage and of the guided engines.

#ifndef ASSAY_DRIVER_GUIDANCE_H
#define ASSAY_DRIVER_GUIDANCE_H

#include "driver/Commands.h"
#include "fuzz-targets/campaign/Campaign.h"

namespace assay {

/// The best search that keeps a counted campaign repeatable, and lets a tool
/// work in batches.
llvm::StringRef defaultEngine(const Arguments &arguments);
/// That, unless `--engine` names another.
std::string engineOf(const Arguments &arguments);
/// Whether it is libFuzzer or AFL++.
bool hasOutsideEngine(const Arguments &arguments);

/// Fails on such flags that do not go together, and on a missing engine.
llvm::Error checkGuidance(const Arguments &arguments);

/// Fails if the flags need coverage, and the passes show none.
llvm::Error checkCoverage(const Arguments &arguments,
                          const Toolchain &toolchain);

/// runCampaign(), with the engine and the coverage that the flags ask for.
llvm::Expected<Statistics> runCampaignAsAsked(const Arguments &arguments,
                                              const CaseStream &stream,
                                              uint64_t seed, Judge &judge,
                                              const CampaignOptions &options,
                                              const CampaignObserver &observer);

/// A line of text, and with `--json` also `object` with the field `blocks`.
void printBlocks(const Arguments &arguments, const BlockCounts &counts,
                 llvm::json::Object object);

/// `fuzz --minimize`.
CommandResult minimizeCorpus(const Arguments &arguments,
                             const CaseStream &stream, Judge &judge);

} // namespace assay

#endif // ASSAY_DRIVER_GUIDANCE_H
