#include "driver/Guidance.h"

#include "fuzz-targets/engines/CampaignGuide.h"
#include "isolation/Interrupt.h"

#include "llvm/Support/JSON.h"

using namespace assay;

bool assay::hasGuidedEngine(const Arguments &arguments) {
  return arguments.value(OPT_Engine).value_or("random") != "random";
}

llvm::Error assay::checkGuidance(const Arguments &arguments) {
  bool isGuided = hasGuidedEngine(arguments);
  if (arguments.has(OPT_Corpus) && !isGuided)
    return llvm::createStringError(
        "'--corpus' needs '--engine libfuzzer' or '--engine afl'");
  return isGuided && !arguments.has(OPT_Minimize)
             ? findEngine(*arguments.value(OPT_Engine)).takeError()
             : llvm::Error::success();
}

llvm::Error assay::checkCoverage(const Arguments &arguments,
                                 const Toolchain &toolchain) {
  bool isWanted = hasGuidedEngine(arguments) || arguments.has(OPT_Coverage) ||
                  arguments.has(OPT_Minimize);
  if (isWanted && toolchain.isExternal() &&
      PassCode::of(toolchain).libraries.empty())
    return llvm::createStringError(
        "the coverage of '" + toolchain.options().tool +
        "' cannot be seen, as it is a script, or is linked statically or with "
        "a sanitiser; use the random engine without '--coverage'");
  return llvm::Error::success();
}

llvm::Expected<Statistics>
assay::runCampaignAsAsked(const Arguments &arguments, const CaseStream &stream,
                          uint64_t seed, Judge &judge,
                          const CampaignOptions &options,
                          const CampaignObserver &observer) {
  if (!hasGuidedEngine(arguments) && !arguments.has(OPT_Coverage))
    return runCampaign(stream, judge, options, observer);
  GuideOptions guidance{.pipeline = arguments.value(OPT_Pipeline).value_or(""),
                        .imports = arguments.values(OPT_Corpus),
                        .seed = seed};
  if (hasGuidedEngine(arguments))
    if (llvm::Error error =
            findEngine(*arguments.value(OPT_Engine)).moveInto(guidance.engine))
      return error;
  return CampaignGuide(stream, judge.toolchain(), options, std::move(guidance))
      .run(judge, observer);
}

void assay::printBlocks(const Arguments &arguments, const BlockCounts &counts,
                        llvm::json::Object object) {
  arguments.text() << describeBlocks(counts) << "\n";
  object["blocks"] = blocksToJson(counts);
  if (arguments.has(OPT_Json))
    llvm::outs() << llvm::json::Value(std::move(object)) << "\n";
}

CommandResult assay::minimizeCorpus(const Arguments &arguments,
                                    const CaseStream &stream, Judge &judge) {
  std::string folder = *arguments.value(OPT_Output);
  Decoder decoder(stream);
  Corpus corpus(decoder, folder, arguments.value(OPT_Pipeline).value_or(""));
  size_t before = corpus.read().size();
  if (before == 0)
    return llvm::createStringError(
        folder + " holds no corpus for these targets and passes");
  catchInterrupts();
  BlockCoverage coverage(judge.toolchain());
  size_t kept = corpus.minimize(judge, coverage);
  arguments.text() << "kept " << kept << " of " << before << " inputs\n";
  printBlocks(arguments, coverage.counts(),
              llvm::json::Object{{"inputs", before}, {"kept", kept}});
  return ExitClean;
}
