#include "generators/mutation/SeedCorpus.h"

#include "generators/mutation/Mutation.h"
#include "generators/mutation/SeedExamination.h"
#include "generators/mutation/SeedProgram.h"
#include "isolation/SharedMemory.h"
#include "isolation/Worker.h"
#include "oracles/ir/Random.h"
#include "oracles/judge/Judge.h"
#include "oracles/judge/Questions.h"
#include "passes/pipeline/Pipeline.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

#include <atomic>

#include "passes/pipeline/ScheduleSteps.h"

using namespace assay;
using llvm::StringRef;

namespace {
/// A seed with one of its pipelines.
struct Trial {
  size_t seed = 0;
  unsigned variant = 0;
};

constexpr size_t maxTrials = 1 << 19;
} // namespace

struct SeedCorpus::State {
  State(SeedFiles files, Judge &judge, SeedOptions options);

  unsigned variantsOf(size_t seed) const {
    return firstTrial[seed + 1] - firstTrial[seed];
  }
  std::atomic<Examination> &recordOf(Trial trial) const {
    return (*records)[firstTrial[trial.seed] + trial.variant];
  }
  /// The trials of all seeds in turn, without end.
  Trial trialAt(uint64_t turn) const;

  mlir::ModuleOp programOf(size_t seed);
  /// The passes of `trial`, without a program.
  const Case &passesOf(Trial trial);
  /// The model that draws the schedules of `trial`, or null.
  const Generator *schedulerOf(Trial trial);
  Examination examineHere(Trial trial);
  Examination examine(Trial trial);

  /// The first trial from a random turn on that can be mutated.
  Trial findMutable(uint64_t key, llvm::function_ref<Examination(Trial)> look);
  /// The trial of case `index`, and whether to take its seed as it is.
  std::pair<Trial, bool> choose(uint64_t index,
                                llvm::function_ref<Examination(Trial)> look);

  SeedFiles files;
  Judge &judge;
  SeedOptions options;
  /// A tool runs once for each pipeline of a batch, so cases come in runs.
  unsigned casesPerTurn;
  std::vector<size_t> order, firstTrial = {0};
  SharedMemory<std::array<std::atomic<Examination>, maxTrials>> records;
  /// A trial to fall back on: a sound one, or else a failing one.
  Trial reserve;
  GeneratorRegistry registry;
  Worker examiner;

  std::map<size_t, mlir::OwningOpRef<mlir::ModuleOp>> programs;
  std::map<std::pair<size_t, unsigned>, Case> passes;
  size_t cachedBytes = 0;
};

SeedCorpus::State::State(SeedFiles given, Judge &judge, SeedOptions settings)
    : files(std::move(given)), judge(judge), options(std::move(settings)),
      casesPerTurn(std::min(judge.runner().batchSize(), 16U)),
      examiner(judge.toolchain().options().limits) {
  size_t maxVariants =
      std::min<size_t>(maxTrials / (files.seeds.size() + 1), 256);
  uint64_t random = options.seed;
  for (const Seed &seed : files.seeds) {
    size_t variants = seed.pipelines.size();
    if (options.pipeline)
      variants = 1;
    else if (options.prefersModels || variants == 0)
      variants = maxVariants;
    firstTrial.push_back(firstTrial.back() + std::min(variants, maxVariants));
    order.push_back(order.size());
    std::swap(order.back(), order[core::nextRandom(random) % order.size()]);
  }
}

Trial SeedCorpus::State::trialAt(uint64_t turn) const {
  size_t seed = order[turn % order.size()];
  return {seed, static_cast<unsigned>(turn / order.size() % variantsOf(seed))};
}

mlir::ModuleOp SeedCorpus::State::programOf(size_t seed) {
  auto [entry, isNew] = programs.try_emplace(seed);
  if (isNew) {
    const Source &source = files.seeds[seed].program;
    entry->second = std::move(
        readCaseTexts(judge.runner(),
                      CaseText{.program = source,
                               .preparation = files.seeds[seed].preparation})
            .front()
            .output);
    cachedBytes += source.text.size();
    if (entry->second)
      inlineResources(*entry->second);
  }
  return *entry->second;
}

const Case &SeedCorpus::State::passesOf(Trial trial) {
  auto [entry, isNew] = passes.try_emplace({trial.seed, trial.variant});
  Case &result = entry->second;
  if (!isNew)
    return result;
  const Seed &seed = files.seeds[trial.seed];
  if (options.pipeline)
    return result = {nullptr, *options.pipeline};
  if (!options.prefersModels && !seed.pipelines.empty())
    return result = {nullptr, seed.pipelines[trial.variant],
                     seed.allowReassociation};

  Choices choices(
      core::mixSeeds(options.seed, firstTrial[trial.seed] + trial.variant));
  result = findModel(programOf(trial.seed), options.models, choices);
  result.program = nullptr;
  std::vector<std::string> wanted = passNames(result.pipeline);
  llvm::SmallVector<StringRef> fitting;
  for (const std::string &pipeline : seed.pipelines)
    if (!wanted.empty() &&
        llvm::is_contained(passNames(pipeline), wanted.back()))
      fitting.push_back(pipeline);
  if (!fitting.empty())
    result = {nullptr, choices.pick(fitting).str(), seed.allowReassociation};
  return result;
}

const Generator *SeedCorpus::State::schedulerOf(Trial trial) {
  if (options.pipeline || !options.prefersModels)
    return nullptr;
  Choices choices(
      core::mixSeeds(~options.seed, firstTrial[trial.seed] + trial.variant));
  // A target's other models seldom suit a program that these take.
  const std::string &target = options.models.pick(choices).target;
  auto fitting = llvm::filter_to_vector(
      options.models.generators(), [&](const Generator *model) {
        return model->schedule && model->target == target;
      });
  const Generator *model = fitting.empty() ? nullptr : choices.pick(fitting);
  return model && model->schedule(choices, programOf(trial.seed)).program
             ? model
             : nullptr;
}

Examination SeedCorpus::State::examineHere(Trial trial) {
  programs.clear();
  enterPhase(Phase::Read);
  mlir::ModuleOp program = programOf(trial.seed);
  if (Fitness fitness = examineProgram(program, judge);
      fitness != Fitness::Sound)
    return {fitness};
  enterPhase(Phase::Generate);
  if (schedulerOf(trial))
    return {Fitness::Sound};
  return examinePasses(program, passesOf(trial), judge);
}

Examination SeedCorpus::State::examine(Trial trial) {
  Examination result = recordOf(trial);
  if (result.fitness != Fitness::Unknown)
    return result;
  Reply<Examination> reply = examiner.call(&State::examineHere, this, trial);
  if (reply)
    result = *reply;
  else if (reply.death->phase == Phase::Pass)
    result.fitness = Fitness::Failing;
  else
    result.fitness = reply.death->phase == Phase::Read ? Fitness::Unparsed
                                                       : Fitness::TooCostly;
  // No passes mend these.
  for (unsigned variant = 0; variant < variantsOf(trial.seed); ++variant)
    if (variant == trial.variant || result.fitness < Fitness::NeedsPass)
      recordOf({trial.seed, variant}) = result;
  return result;
}

Trial SeedCorpus::State::findMutable(
    uint64_t key, llvm::function_ref<Examination(Trial)> look) {
  constexpr unsigned maxLooks = 200;
  uint64_t random = core::mixSeeds(options.seed, key);
  for (unsigned looks = 0; looks < maxLooks; ++looks)
    if (Trial trial = trialAt(core::nextRandom(random));
        look(trial).isMutable())
      return trial;
  return reserve;
}

std::pair<Trial, bool>
SeedCorpus::State::choose(uint64_t index,
                          llvm::function_ref<Examination(Trial)> look) {
  uint64_t turn = index / casesPerTurn;
  Trial trial = trialAt(turn);
  Examination examination = look(trial);
  if (examination.fails() && index % casesPerTurn == 0 &&
      turn / order.size() < variantsOf(trial.seed))
    return {trial, true};
  return {examination.isMutable() ? trial : findMutable(turn, look), false};
}

SeedCorpus::SeedCorpus(std::unique_ptr<State> given) : state(std::move(given)) {
  state->registry.add(
      {.name = "seeds",
       .target = "seeds",
       .description = "mutants of the files of --seeds",
       .generate = [this](Choices &choices, mlir::MLIRContext &) {
         return generate(choices.below(0), choices);
       }});
}

SeedCorpus::~SeedCorpus() = default;

llvm::Expected<std::unique_ptr<SeedCorpus>>
SeedCorpus::open(llvm::ArrayRef<std::string> paths, Judge &judge,
                 SeedOptions options) {
  llvm::Expected<SeedFiles> files =
      SeedFiles::read(paths, !options.pipeline, options.onlyPass);
  if (!files)
    return files.takeError();
  std::unique_ptr<SeedCorpus> corpus(new SeedCorpus(
      std::make_unique<State>(std::move(*files), judge, std::move(options))));
  State &state = *corpus->state;

  constexpr unsigned maxRounds = 16;
  Examination best;
  for (uint64_t turn = 0;
       turn < state.order.size() * maxRounds && !best.isMutable(); ++turn)
    if (Examination next = state.examine(state.trialAt(turn));
        next.isMutable() || (next.fails() && !best.fails())) {
      best = next;
      state.reserve = state.trialAt(turn);
    }
  // Each worker forks its own.
  state.examiner.stop();
  if (best.fitness != Fitness::Unknown)
    return corpus;
  std::string message = "--seeds: no seed can be used";
  for (const auto &[reason, skipped] : corpus->counts().skipped)
    message += llvm::formatv("\n  {0} {1} ({2})", skipped.count, reason,
                             skipped.example);
  return llvm::createStringError(message);
}

Case SeedCorpus::generate(uint64_t index, Choices &choices) const {
  constexpr size_t maxCachedBytes = 16 << 20, maxCachedPasses = 1 << 14;
  if (state->cachedBytes > maxCachedBytes ||
      state->passes.size() > maxCachedPasses) {
    state->programs.clear();
    state->passes.clear();
    state->cachedBytes = 0;
  }
  auto look = std::bind_front(&State::examine, state.get());
  auto [trial, isAsGiven] = state->choose(index, look);
  mlir::ModuleOp whole = state->programOf(trial.seed);
  if (!whole)
    llvm::report_fatal_error("a seed that was read once cannot be read again");
  const Generator *scheduler = state->schedulerOf(trial);
  auto entries = soundEntriesOf(whole, look(trial));
  Case result{isAsGiven || entries.empty()
                  ? whole.clone()
                  : focusOn(whole, choices.pick(entries))};
  if (!scheduler) {
    result.pipeline = state->passesOf(trial).pipeline;
    result.allowReassociation = state->passesOf(trial).allowReassociation;
  }
  if (isAsGiven)
    return result;

  // A user's lowering may know no other ops than the seeds have.
  MutationOptions options{.donor = whole,
                          .keepsVocabulary =
                              !state->judge.defaults.lowering.pipeline.empty()};
  auto apply = [&](StringRef only,
                   unsigned attempts = MutationOptions().attempts) {
    options.only = only;
    options.attempts = attempts;
    if (Mutant mutant = mutate(*result.program, choices, options);
        mutant.program)
      result.program = std::move(mutant.program);
  };
  // Large arrays break the limits of the interpreter.
  if (!choices.chance(10))
    apply("shrink-sizes", 2);
  // The ops of another seed need not meet what these passes ask for.
  if (choices.chance(30) && !hasPrecondition(result.pipeline)) {
    options.donor = state->programOf(
        state->findMutable(~(index / state->casesPerTurn), look).seed);
    // Enough of its ops make a program that no seed is like.
    for (size_t count = choices.chance(30) ? choices.between(3, 10) : 0;
         count > 0; --count)
      apply("splice-op", 4);
  }
  // A new schedule is change enough.
  if (!scheduler || choices.chance(30))
    for (size_t count = choices.weighted({4, 3, 2, 1, 1}) + 1; count > 0;
         --count)
      apply("");
  if (!scheduler)
    return result;
  dropSchedule(*result.program);
  Case scheduled = scheduler->schedule(choices, *result.program);
  if (!scheduled.program) {
    result.program = whole.clone();
    dropSchedule(*result.program);
    scheduled = scheduler->schedule(choices, *result.program);
  }
  return scheduled;
}

GeneratorSelection SeedCorpus::selection() const {
  return llvm::cantFail(state->registry.select({}));
}

std::string SeedCorpus::origin(uint64_t index) const {
  auto [trial, isAsGiven] = state->choose(
      index, [&](Trial each) { return state->recordOf(each).load(); });
  return (isAsGiven ? "" : "mutant of ") +
         state->files.seeds[trial.seed].place();
}

std::string SeedCorpus::digest() const {
  uint64_t hash = 0;
  for (const Seed &seed : state->files.seeds)
    hash = core::mixSeeds(hash, llvm::xxh3_64bits(seed.program.text));
  return llvm::utohexstr(hash);
}

SeedCounts SeedCorpus::counts() const {
  SeedCounts counts{.skipped = state->files.skipped};
  for (const auto &[reason, skipped] : counts.skipped)
    counts.total += skipped.count;
  for (auto [number, seed] : llvm::enumerate(state->files.seeds)) {
    Examination best;
    for (unsigned variant = 0; variant < state->variantsOf(number); ++variant)
      if (Examination each = state->recordOf({number, variant});
          each.fitness > best.fitness)
        best = each;
    ++counts.total;
    counts.failing += best.fails();
    if (best.fitness == Fitness::Unknown)
      ++counts.untried;
    else if (best.fitness >= Fitness::Sound)
      ++counts.used;
    else
      noteSkipped(counts.skipped, reasonToSkip(best.fitness), seed.place());
  }
  return counts;
}
