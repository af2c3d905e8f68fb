#include "driver/Guidance.h"

#include "fuzz-targets/engines/CampaignGuide.h"
#include "isolation/Interrupt.h"

#include "llvm/Support/JSON.h"

using namespace assay;

llvm::StringRef assay::defaultEngine(const Arguments &arguments) {
  return arguments.has(OPT_Cases) || arguments.has(OPT_Shard) ||
                 arguments.has(OPT_Opt)
             ? "random"
             : "guided";
}

std::string assay::engineOf(const Arguments &arguments) {
  return arguments.value(OPT_Engine).value_or(defaultEngine(arguments).str());
}

bool assay::hasOutsideEngine(const Arguments &arguments) {
  return engineOf(arguments) != "random" && engineOf(arguments) != "guided";
}

llvm::Error assay::checkGuidance(const Arguments &arguments) {
  bool isOutside = hasOutsideEngine(arguments);
  if (arguments.has(OPT_Corpus) && !isOutside)
    return llvm::createStringError(
        "'--corpus' needs '--engine libfuzzer' or '--engine afl'");
  return isOutside && !arguments.has(OPT_Minimize)
             ? findEngine(*arguments.value(OPT_Engine)).takeError()
             : llvm::Error::success();
}

llvm::Error assay::checkCoverage(const Arguments &arguments,
                                 const Toolchain &toolchain) {
  bool isWanted = engineOf(arguments) != "random" ||
                  arguments.has(OPT_Coverage) || arguments.has(OPT_Minimize);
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
  if (!options.isGuided && !arguments.has(OPT_Coverage))
    return runCampaign(stream, judge, options, observer);
  GuideOptions guidance{.pipeline = arguments.value(OPT_Pipeline).value_or(""),
                        // A user's lowering need not know the ops of a mutant.
                        .breeds =
                            options.isGuided && !arguments.has(OPT_LowerWith),
                        .imports = arguments.values(OPT_Corpus),
                        .seed = seed};
  if (hasOutsideEngine(arguments))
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
