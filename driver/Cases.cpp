#include "driver/Cases.h"

#include "generators/mutation/SeedCorpus.h"
#include "reports/formats/Text.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

#include "passes/pipeline/ScheduleSteps.h"

using namespace assay;

static llvm::Expected<std::vector<std::string>>
seedFilesOf(const Arguments &arguments) {
  std::vector<std::string> files;
  for (const std::string &path : arguments.values(OPT_Seeds)) {
    if (llvm::sys::fs::is_regular_file(path)) {
      files.push_back(path);
      continue;
    }
    llvm::Expected<std::vector<std::string>> below = mlirFilesBelow(path);
    if (!below)
      return llvm::createStringError("--seeds: " +
                                     llvm::toString(below.takeError()));
    llvm::append_range(files, *below);
  }
  return files;
}

static unsigned structureSampleOf(const Arguments &arguments,
                                  const Runner &runner) {
  if (arguments.has(OPT_Structure))
    return 1;
  if (arguments.has(OPT_NoStructure))
    return 0;
  // A tool starts anew for each of their runs.
  return runner.batchSize() > 1 ? 2048 : 128;
}

/// `error`, unless one of `targets` is a file where a name belongs.
static llvm::Error explainTargets(llvm::Error error,
                                  llvm::ArrayRef<std::string> targets,
                                  const GeneratorRegistry &registry) {
  for (const std::string &target : targets)
    if (llvm::sys::fs::exists(target) &&
        llvm::errorToBool(registry.select({target}).takeError())) {
      llvm::consumeError(std::move(error));
      return llvm::createStringError("unknown target '" + llvm::Twine(target) +
                                     "'; to mutate files, give '--seeds " +
                                     target + "'");
    }
  return error;
}

llvm::Expected<CaseStream>
assay::caseStreamOf(const Arguments &arguments,
                    const GeneratorRegistry &registry, Bench &bench,
                    uint64_t seed) {
  std::vector<std::string> targets = arguments.inputs();
  llvm::Expected<GeneratorSelection> selection = registry.select(targets);
  if (!selection)
    return explainTargets(selection.takeError(), targets, registry);
  llvm::Expected<PassChoice> choice = bench.choosePasses(arguments);
  if (!choice)
    return choice.takeError();

  if (!choice->onlyPass.empty() &&
      (!arguments.has(OPT_Seeds) || choice->pipeline || choice->schedule))
    return llvm::createStringError(
        "--only-pass takes its passes from the RUN lines of --seeds; without "
        "those, give -p alone");
  std::optional<Source> schedule;
  if (choice->schedule) {
    llvm::Expected<Case> script = bench.isolated.load({*choice->schedule});
    if (!script)
      return script.takeError();
    schedule = {printGeneric(*script->program), choice->schedule->file};
    choice->pipeline = interpreterPass;
  }

  std::unique_ptr<SeedCorpus> seeds;
  if (arguments.has(OPT_Seeds)) {
    llvm::Expected<std::vector<std::string>> files = seedFilesOf(arguments);
    if (!files)
      return files.takeError();
    bool areNamed = !targets.empty() && !llvm::is_contained(targets, "all");
    if (llvm::Error error =
            SeedCorpus::open(*files, bench.judge,
                             {choice->pipeline, *selection,
                              areNamed && choice->onlyPass.empty(), seed,
                              choice->onlyPass})
                .moveInto(seeds))
      return error;
  }
  CaseStream stream(seeds ? seeds->selection() : *selection, seed,
                    choice->pipeline);
  if (bench.toolchain->isExternal() && !seeds && !choice->pipeline)
    stream.keepTo(*bench.toolchain, bench.judge.context());
  stream.schedule = std::move(schedule);
  stream.seeds = std::move(seeds);
  stream.structureEvery = structureSampleOf(arguments, bench.judge.runner());
  return stream;
}

void assay::printSeedCounts(llvm::raw_ostream &os, const SeedCorpus &seeds) {
  SeedCounts counts = seeds.counts();
  os << llvm::formatv("seeds: {0} in all, {1} used, {2} of them failing as "
                      "they are, {3} not reached, {4} skipped\n",
                      counts.total, counts.used, counts.failing, counts.untried,
                      counts.total - counts.used - counts.untried);
  for (const auto &[reason, skipped] : counts.skipped)
    os << llvm::formatv("  {0,9}  {1} ({2})\n", skipped.count, reason,
                        printable(skipped.example));
}

llvm::json::Object assay::seedCountsToJson(const SeedCorpus &seeds) {
  SeedCounts counts = seeds.counts();
  llvm::json::Object skipped;
  for (const auto &[reason, each] : counts.skipped)
    skipped[reason] = each.count;
  return llvm::json::Object{{"total", counts.total},
                            {"used", counts.used},
                            {"failing", counts.failing},
                            {"not_reached", counts.untried},
                            {"skipped", std::move(skipped)}};
}
