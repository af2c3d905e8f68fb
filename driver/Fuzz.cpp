// mlir-assay fuzz: runs a campaign.

#include "driver/CampaignDisplay.h"
#include "driver/Cases.h"
#include "driver/Guidance.h"
#include "driver/Scoreboard.h"
#include "driver/Setup.h"
#include "fuzz-targets/campaign/Resume.h"
#include "fuzz-targets/targets/PluginGenerators.h"
#include "generators/mutation/SeedCorpus.h"
#include "isolation/Interrupt.h"
#include "passes/pipeline/Pipeline.h"
#include "reducer/replay/KnownBugs.h"
#include "reports/records/Signature.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"

using namespace assay;

static llvm::Expected<CampaignOptions>
campaignOptionsOf(const Arguments &arguments) {
  if (llvm::Error error = checkGuidance(arguments))
    return error;
  CampaignOptions options;
  options.isGuided = engineOf(arguments) != "random";
  options.folder = *arguments.value(OPT_Output);
  options.seconds = arguments.real(OPT_Time);
  options.cases = arguments.integer(OPT_Cases);
  options.jobs = arguments.integer(OPT_Jobs).value_or(1);
  options.solver =
      llvm::StringSwitch<SolverUse>(arguments.value(OPT_Smt).value_or(""))
          .Case("off", SolverUse::Off)
          .Case("all", SolverUse::All)
          .Default(SolverUse::Sample);
  if (std::optional<std::string> shard = arguments.value(OPT_Shard)) {
    auto [first, second] = llvm::StringRef(*shard).split('/');
    unsigned number = 0, total = 0;
    if (first.getAsInteger(10, number) || second.getAsInteger(10, total) ||
        total == 0 || number > total)
      return llvm::createStringError(
          "'--shard' takes I/N with I from 0 to N, not '" + *shard + "'");
    // So shards may be numbered from 0 or from 1.
    options.shard = number % total;
    options.shards = total;
  }
  return options;
}

/// A command line with all that decides the cases and their verdicts.
static std::string describeCampaign(const Arguments &arguments,
                                    const CampaignOptions &options,
                                    uint64_t seed) {
  std::vector<std::string> targets = arguments.inputs();
  llvm::sort(targets);
  std::string text = "fuzz";
  for (const std::string &target : targets)
    text += " " + target;
  if (engineOf(arguments) != defaultEngine(arguments))
    text += " --engine " + engineOf(arguments);
  text += " --seed " + std::to_string(seed);
  for (Flag flag :
       {OPT_Pipeline, OPT_Opt, OPT_Plugin, OPT_DialectPlugin, OPT_PassPlugin,
        OPT_LowerWith, OPT_Library, OPT_Baseline, OPT_OnlyPass, OPT_Schedule,
        OPT_Smt, OPT_AllowReassociation, OPT_AliasArguments,
        OPT_DistinctArguments, OPT_Seeds, OPT_Structure, OPT_NoStructure})
    for (const std::string &value : arguments.values(flag))
      text += " " + Arguments::spelling(flag) +
              (value.empty() ? "" : " " + quoteWord(value));
  if (options.shard)
    text += llvm::formatv(" --shard {0}/{1}", *options.shard, options.shards);
  return text;
}

/// How many of the cases that `--cases` asks of this shard have not been run.
static uint64_t casesLeft(const CampaignOptions &options, const Tally &tally) {
  uint64_t end = options.cases.value_or(0);
  uint64_t own = llvm::divideCeil(
      end - std::min(end, options.shard.value_or(0)), options.shards);
  return own - std::min(own, tally.cases);
}

static JudgeOptions campaignJudgeOptionsOf(const Arguments &arguments) {
  JudgeOptions options = judgeOptionsOf(arguments);
  options.refinement.effort = Effort::Campaign;
  // Nothing is known of how the passes of a user's pipeline hide each other.
  if (auto given = llvm::expectedToOptional(
          Pipeline::parse(arguments.value(OPT_Pipeline).value_or("")));
      given && given->passes().size() > 1)
    options.stepping = Stepping::Always;
  // The passes of an audit would count as coverage of the case.
  if (!arguments.has(OPT_Native) && !hasOutsideEngine(arguments))
    options.refinement.native = NativeUse::Sample;
  // Who tests passes of their own cannot mend MLIR's printers.
  options.checksOpsOfMLIR = !arguments.has(OPT_Pipeline) &&
                            !arguments.has(OPT_Plugin) &&
                            !arguments.has(OPT_PassPlugin);
  // The seed picks the programs. Their inputs are those that `check` would try.
  options.refinement.seed = 0;
  return options;
}

CommandResult assay::fuzzCommand(const Arguments &arguments) {
  llvm::Expected<CampaignOptions> options = campaignOptionsOf(arguments);
  if (!options)
    return options.takeError();
  auto bench =
      Bench::create(arguments, campaignJudgeOptionsOf(arguments),
                    {.passSeconds = 2, .otherSeconds = 20, .megabytes = 1024});
  if (!bench)
    return bench.takeError();
  if (llvm::Error error = checkCoverage(arguments, *(*bench)->toolchain))
    return error;
  GeneratorRegistry registry = generatorsOf(*(*bench)->toolchain);

  Triage triage((*bench)->judge);
  KnownBugs known(triage);
  if (arguments.has(OPT_Known))
    options->known = &known;
  if (llvm::Error error = readKnownBugs(arguments, known))
    return error;

  options->baseline = (*bench)->baseline.get();
  uint64_t seed = arguments.integer(OPT_Seed).value_or(
      options->cases || options->shard ? 0
                                       : llvm::sys::Process::GetRandomNumber());
  llvm::Expected<CaseStream> stream =
      caseStreamOf(arguments, registry, **bench, seed);
  if (!stream)
    return stream.takeError();
  options->description = describeCampaign(arguments, *options, seed);
  Judge &judge = (*bench)->judge;
  options->build = fingerprintOf(*stream, judge, options->isRepeatable());

  // What the baseline excused, another build of it may not.
  if (options->baseline)
    options->build +=
        ", baseline " +
        shortHash(options->baseline->describeFiles().value_or(newRunId()));
  if (arguments.has(OPT_Minimize))
    return minimizeCorpus(arguments, *stream, judge);

  CampaignDisplay display(judge.toolchain(), options->folder,
                          arguments.has(OPT_Json));
  display.text() << options->description
                 << (options->seconds || options->cases ? "" : ", until Ctrl-C")
                 << "\n";
  display.text().flush();
  llvm::Expected<Statistics> state = runCampaignAsAsked(
      arguments, *stream, seed, judge, *options,
      {std::bind_front(&CampaignDisplay::showProgress, &display),
       std::bind_front(&CampaignDisplay::showFinding, &display)});
  if (!state)
    return state.takeError();
  bool allAreKnown =
      state->inBaseline() == state->run.tally.verdicts.sum(isFinding) ||
      (options->known && llvm::none_of(state->findings, [](const auto &entry) {
         return entry.second.knownAs.empty();
       }));
  uint64_t left = casesLeft(*options, state->run.tally);
  bool isComplete =
      options->cases ? left == 0 : !(options->seconds && interrupted());
  display.showSummary(*state, stream->seeds.get(), isComplete, left);
  const VerdictCounts &counts = state->run.tally.verdicts;
  ExitStatus status =
      exitStatusOf(counts, counts.sum(isJudged), allAreKnown, arguments);
  if (status == ExitClean && state->untraced > 0)
    llvm::errs() << "some failures were not examined, and may be new\n";
  // To stop at `--time` is to do as asked.
  return status == ExitClean &&
                 (state->untraced > 0 || (left > 0 && interrupted()))
             ? ExitNothingChecked
             : status;
}
