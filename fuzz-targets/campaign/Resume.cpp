#include "fuzz-targets/campaign/Resume.h"

#include "generators/mutation/SeedCorpus.h"
#include "isolation/Worker.h"
#include "reports/records/Signature.h"

#include <ctime>

using namespace assay;

/// What the passes make of the first few cases.
static std::string sampleOutputs(const CaseStream &stream, Judge &judge) {
  constexpr uint64_t samples = 8;
  std::vector<Case> cases;
  cases.reserve(samples);
  enterPhase(Phase::Generate);
  for (uint64_t index = 0; index < samples; ++index)
    cases.push_back(
        stream.generate(index, stream.pick(index), judge.context()));
  std::string text;
  for (const PassRun &run : judge.runner().run(cases))
    text += toWire(run.status) + (run.output ? printGeneric(*run.output) : "");
  return text;
}

std::string assay::fingerprintOf(const CaseStream &stream, Judge &judge,
                                 bool isRepeatable) {
  std::optional<std::string> files = judge.toolchain().describeFiles();
  if (!files)
    return newRunId();
  if (stream.schedule)
    *files += stream.schedule->text;
  for (const Source &library : judge.defaults.lowering.libraries)
    *files += library.text;
  // A tool may also depend on what it reads, loads or starts as it runs.
  if (isRepeatable && !judge.runner().sharesProcess())
    *files += Worker(judge.toolchain().options().limits)
                  .call([&] { return sampleOutputs(stream, judge); })
                  .value_or(newRunId());
  return shortHash(*files) +
         (stream.seeds ? ", seeds " + stream.seeds->digest() : "");
}

static bool canGoOnFrom(const RunRecord &run, const Results &earlier,
                        const CampaignOptions &options) {
  if (!run.checkpoint || run.checkpoint->build != options.build ||
      run.checkpoint->nextCase > options.cases.value_or(INT64_MAX))
    return false;
  // A finding that was removed or damaged has to be found again.
  return llvm::all_of(run.checkpoint->hits,
                      [&](const auto &hit) {
                        return earlier.findings.contains(hit.first);
                      }) &&
         llvm::all_of(run.checkpoint->footprints, [&](const Footprint &entry) {
           return earlier.findings.contains(entry.id);
         });
}

Statistics assay::startingStatistics(const CampaignOptions &options,
                                     const Results &earlier) {
  RunRecord fresh{.id = options.isRepeatable()
                            ? repeatableRunId(options.description)
                            : newRunId(),
                  .description = options.description,
                  .started = std::time(nullptr)};
  auto same = earlier.runs.find(fresh.id);
  if (same == earlier.runs.end() ||
      !canGoOnFrom(same->second, earlier, options))
    return {fresh};

  const RunRecord &run = same->second;
  Statistics statistics{.run = run,
                        .generators = run.checkpoint->generators,
                        .errors = run.checkpoint->errors,
                        .resumed = run.tally.cases,
                        .untraced = run.tally.verdicts.sum(isFinding)};
  for (const auto &[id, count] : run.checkpoint->hits) {
    statistics.findings[id] = {earlier.findings.at(id), count};
    statistics.untraced -= std::min(count, statistics.untraced);
  }
  return statistics;
}
