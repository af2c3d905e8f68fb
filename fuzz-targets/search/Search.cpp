#include "fuzz-targets/search/Search.h"

#include "fuzz-targets/search/Trim.h"
#include "generators/mutation/Mutation.h"
#include "generators/mutation/SeedProgram.h"
#include "oracles/judge/Judge.h"
#include "passes/pipeline/ScheduleSteps.h"
#include "passes/runners/Toolchain.h"
#include "reducer/search/Editor.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace assay;
using namespace mlir;

/// What a fresh worker costs.
static constexpr double secondsOfDeath = 0.02;

GuidedSearch::GuidedSearch(const CaseStream &stream, Probe &probe,
                           const BlockCoverage &coverage, Roles &roles,
                           uint64_t seed)
    : stream(stream), probe(probe), coverage(coverage), roles(roles) {
  shared->random = seed;
  shared->index = UINT64_MAX;
  shared->drawnChanged = 0.5;
  for (auto [number, library] : llvm::enumerate(roles.code.libraries))
    if (coverage.toolchain->isUsersPlugin(library.path))
      usersLibraries.push_back(roles.code.first + number);
}

static bool hasSchedule(const Case &testCase) {
  return StringRef(testCase.pipeline).contains(interpreterPass);
}

/// A mutant keeps none of the promises that a generator has made to its passes,
/// or to its schedule; so it needs a schedule of its own. Nor can an
/// unregistered op be verified.
bool GuidedSearch::mayBeMutated(const Case &testCase,
                                unsigned generator) const {
  return (hasSchedule(testCase) ? !stream.hasOwnPipeline() &&
                                      stream.generators()[generator]->schedule
                                : !hasPrecondition(testCase.pipeline)) &&
         isFullyVerified(*testCase.program);
}

/// The time that mutants get for each second of draws.
double GuidedSearch::shareOfMutants() const {
  // Draws find most at first, and little where the passes seldom act on them.
  // Mutants cost more, which they repay only while they reach new code.
  constexpr double evenSeconds = 40, patience = 1, least = 0.15;
  if (arePassesIdle())
    return shared->drawnChanged < 0.1 ? 16 : 6;
  return std::min(shared->drawnSeconds / evenSeconds, 1.5) *
         std::max(patience / (shared->idleSeconds + patience), least);
}

void GuidedSearch::charge(bool isMutant, double seconds) {
  if (isMutant) {
    shared->mutantSeconds += seconds;
    shared->idleSeconds += seconds;
  } else {
    shared->drawnSeconds += seconds;
  }
  shared->credit += isMutant ? -seconds : shareOfMutants() * seconds;
}

Pool::Row *GuidedSearch::chooseRow(Choices &choices) const {
  // A user's pass is small beside the code of MLIR's that it runs.
  bool wantsUsers = shared->hasUsersRows && choices.chance(90);
  auto rows = llvm::filter_to_vector<0>(
      llvm::make_pointer_range(pool.rows()), [&](Pool::Row *row) {
        return row->isUsers == wantsUsers && row->state != Pool::Row::Dropped;
      });
  // The newest lead furthest.
  if (choices.chance(50))
    for (Pool::Row *row : llvm::reverse(rows))
      if (row->state == Pool::Row::Raw || row->hintsLeft > 0)
        return row;
  // Most faults lie next to a rewrite that is right, and the others behind a
  // match that is yet to be completed. So both get their share.
  bool wantsChanged = choices.chance(lacksRewrites() ? 95 : 25);
  auto isOther = [&](Pool::Row *row) { return row->isChanged != wantsChanged; };
  if (!llvm::all_of(rows, isOther))
    llvm::erase_if(rows, isOther);
  if (rows.empty())
    return nullptr;
  return std::ranges::min(
      {choices.pick(rows), choices.pick(rows), choices.pick(rows)}, {},
      &Pool::Row::use);
}

std::optional<CaseText> GuidedSearch::textOf(uint64_t index) const {
  std::optional<KeptCase> kept =
      shared->index == index ? underWay.read() : std::nullopt;
  return kept ? std::optional(kept->text) : std::nullopt;
}

void GuidedSearch::takeParent(Pool::Row &row, Judge &judge) {
  donor = std::move(parent.testCase.program);
  parent = {{&row, pool.read(row)}};
  // It stays so if what follows dies.
  bool isRaw = std::exchange(row.state, Pool::Row::Dropped) == Pool::Row::Raw;
  auto program = llvm::expectedToOptional(
      parseSource(parent.kept.text.program, judge.context()));
  if (!program)
    return;
  parent.testCase = toCase(parent.kept.text, std::move(*program));
  if (hasSchedule(parent.testCase)) {
    dropSchedule(*parent.testCase.program);
    isRaw = false;
  }
  if (isRaw && !refiner.refine(parent, judge.runner()))
    return;
  if (isRaw)
    row.hintsLeft = parent.kept.hints.size();
  row.state = Pool::Row::Refined;
  // Most faults lie next to a rewrite that is right.
  parent.mutantsLeft =
      row.hintsLeft +
      (row.isChanged && lacksRewrites() && arePassesIdle() ? 96 : 24);
  parent.isUnjudged = isRaw && row.isChanged;
}

/// One that has often left a program as the passes want it.
size_t GuidedSearch::chooseGentleMutation(Choices &choices) const {
  constexpr double resolution = 1000;
  SmallVector<unsigned> weights;
  for (auto [mutation, score] : llvm::zip(allMutations(), shared->scores)) {
    double share = (score.changed + 1.0) / (score.tries + 1);
    weights.push_back(
        std::ceil(resolution * mutation.weight * std::pow(share, 3)));
  }
  return choices.weighted(weights);
}

std::optional<BredCase> GuidedSearch::mutateParent(Choices &choices) {
  --parent.mutantsLeft;
  ++parent.row->use;
  score = nullptr;
  MutationOptions options{.donor = *donor};
  size_t count = choices.weighted({6, 3, 1}) + 1;
  OwningOpRef<ModuleOp> program;
  bool isScheduled = hasSchedule(parent.testCase);
  // A new schedule is change enough. The old choices make one that is alike.
  scheduleSeed = parent.kept.scheduleSeed && choices.chance(50)
                     ? parent.kept.scheduleSeed
                     : choices.below(0);
  if (std::exchange(parent.isUnjudged, false) ||
      (isScheduled && scheduleSeed != parent.kept.scheduleSeed &&
       choices.chance(30))) {
    program = parent.testCase.program->clone();
    count = 0;
  } else if (unsigned &left = parent.row->hintsLeft;
             left > 0 || (!parent.row->isChanged &&
                          !parent.kept.hints.empty() && choices.chance(30))) {
    ArrayRef<Hint> all = parent.kept.hints;
    options = {
        .only = "follow-hint",
        .attempts = 2,
        .hint =
            &all[left > 0 ? all.size() - left-- : choices.below(all.size())]};
    count = 1;
  } else if (parent.row->isChanged && !isScheduled &&
             choices.chance(lacksRewrites() ? 98 : 30)) {
    size_t gentle = chooseGentleMutation(choices);
    options.only = allMutations()[gentle].name;
    options.attempts = 2;
    score = &shared->scores[gentle];
    ++score->tries;
    count = 1;
  }
  for (; count > 0; --count)
    if (OwningOpRef<ModuleOp> next =
            mutate(program ? *program : *parent.testCase.program, choices,
                   options)
                .program)
      program = std::move(next);
  if (!program)
    return std::nullopt;
  if (choices.chance(85))
    eraseDeadOps(*program);
  Choices ofSchedule(scheduleSeed);
  Case testCase = isScheduled
                      ? stream.generators()[parent.kept.generator]->schedule(
                            ofSchedule, *program)
                      : toCase(parent.kept.text, std::move(program));
  if (!testCase.program ||
      !underWay.write({toText(testCase), parent.kept.generator}))
    return std::nullopt;
  return BredCase{std::move(testCase), parent.kept.generator};
}

/// A case that fails is not mutated, so its blocks are left to one that does
/// not.
void GuidedSearch::forgetNews() {
  for (NewBlock each : probe.news())
    probe.forget(each);
}

/// The one program that is kept for a block may lead no further, where another
/// would. So the search of a user's code starts again, each time for longer.
void GuidedSearch::startAfresh() {
  shared->lastStart = shared->mutantSeconds;
  for (Pool::Row &row : pool.rows())
    if (row.isUsers)
      row.state = Pool::Row::Dropped;
  for (const Library &library : coverage.libraries)
    if (llvm::is_contained(usersLibraries, library.address >> 32))
      probe.forget(library);
  refiner.forget();
  parent.mutantsLeft = 0;
}

std::optional<BredCase> GuidedSearch::beginCase(uint64_t index, Judge &judge,
                                                bool mayBreed) {
  constexpr unsigned useOfDeath = 64, maxAttempts = 32;
  caseStart = Clock::now();
  if (shared->isUnderWay) {
    forgetNews();
    charge(!underWay.empty(), secondsOfDeath);
    if (!underWay.empty())
      pool.rows()[shared->parent].use += useOfDeath;
  }
  shared->isUnderWay = true;
  if (std::exchange(shared->index, index) == index) {
    std::optional<KeptCase> kept = underWay.read();
    if (!kept)
      return std::nullopt;
    if (auto program = llvm::expectedToOptional(
            parseSource(kept->text.program, judge.context())))
      return BredCase{toCase(kept->text, std::move(*program)), kept->generator};
  }

  underWay.clear();
  enterPhase(Phase::Breed);
  constexpr double firstSeconds = 15, growth = 1.2;
  if (shared->hasUsersRows &&
      shared->mutantSeconds > growth * shared->lastStart + firstSeconds)
    startAfresh();
  Choices choices(core::nextRandom(shared->random));
  // A change of passes is costly, so the mutants of a parent come in a row.
  auto isMutantDue = [&] {
    return mayBreed && !pool.rows().empty() &&
           (shared->credit > 0 || parent.mutantsLeft > 0);
  };
  for (unsigned attempt = 0; attempt < maxAttempts && isMutantDue();
       ++attempt) {
    if (Pool::Row *row =
            parent.mutantsLeft > 0 ? nullptr : chooseRow(choices)) {
      shared->parent = row - pool.rows().data();
      takeParent(*row, judge);
      underWay.clear();
    }
    if (parent.mutantsLeft > 0)
      if (std::optional<BredCase> mutant = mutateParent(choices))
        return mutant;
  }
  return std::nullopt;
}

std::vector<CodeAddress> GuidedSearch::newCode() const {
  std::vector<CodeAddress> blocks;
  for (NewBlock each : probe.news())
    if (std::optional<CodeAddress> address = coverage.addressOf(each.block);
        address && roles.decides(*address))
      blocks.push_back(*address);
  return blocks;
}

void GuidedSearch::keep(const CaseRecord &record, const Case &testCase) {
  constexpr unsigned maxOps = 400;
  if (countOps(*testCase.program) > maxOps)
    return forgetNews();
  // Those of MLIR, and those of the user.
  std::array<std::vector<NewBlock>, 2> news;
  for (NewBlock each : probe.news())
    if (std::optional<CodeAddress> address = coverage.addressOf(each.block);
        !address || roles.decides(*address))
      news[!address || llvm::is_contained(usersLibraries, *address >> 32)]
          .push_back(each);
  for (bool isUsers : {false, true})
    if (!news[isUsers].empty())
      pool.add({.text = toText(testCase),
                .generator = record.generator,
                .news = news[isUsers],
                .scheduleSeed = record.isMutant ? scheduleSeed : 0},
               {.isChanged = record.changed, .isUsers = isUsers});
  shared->hasUsersRows |= !news[true].empty();
}

void GuidedSearch::endCase(const CaseRecord &record, const Case &testCase,
                           Judge &judge) {
  constexpr unsigned useOfFailure = 4;
  constexpr double memory = 0.99, usualSeconds = 0.002;
  shared->isUnderWay = false;
  bool isMutant = !underWay.empty(),
       mayKeep = isMutant || mayBeMutated(testCase, record.generator);
  // One slow case must not hold up all of its kind.
  double seconds = std::min(secondsSince(caseStart), secondsOfDeath);
  if (isMutant && score)
    score->changed += record.changed;
  if (mayKeep)
    charge(isMutant, seconds);
  if (isMutant && probe.hasFoundFirst() && !newCode().empty())
    shared->idleSeconds /= 2;
  if (double &share = isMutant ? shared->mutantsChanged : shared->drawnChanged;
      mayKeep)
    share = memory * share + (1 - memory) * record.changed;
  // Its mutants would fail too, or could not be judged either.
  bool fails = isFinding(record.verdict) ||
               llvm::is_contained(
                   {Verdict::Error, Verdict::Undefined, Verdict::Inconclusive},
                   record.verdict) ||
               record.cause == Cause::InvalidSource;
  if (isMutant)
    pool.rows()[shared->parent].use +=
        (fails ? useOfFailure : 0) +
        (record.usedSolver
             ? 0
             : static_cast<unsigned>(record.seconds / usualSeconds));

  if (mayKeep ? fails : isFinding(record.verdict))
    forgetNews();
  else if (mayKeep && !probe.news().empty())
    keep(record, testCase);
}
