#include "fuzz-targets/search/Search.h"

#include "fuzz-targets/search/Trim.h"
#include "generators/mutation/Mutation.h"
#include "generators/mutation/SeedProgram.h"
#include "isolation/Wire.h"
#include "oracles/judge/Judge.h"
#include "passes/code/Trace.h"
#include "passes/pipeline/ScheduleSteps.h"
#include "passes/runners/ToolOutput.h"
#include "passes/runners/Toolchain.h"
#include "reducer/search/Editor.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace assay;
using namespace mlir;

/// What a fresh worker costs.
static constexpr double secondsOfDeath = 0.02;

GuidedSearch::GuidedSearch(Probe &probe, const BlockCoverage &coverage,
                           Roles &roles, uint64_t seed)
    : probe(probe), coverage(coverage), roles(roles),
      hints(probe, coverage, roles) {
  shared->random = seed;
  shared->index = UINT64_MAX;
  shared->drawnChanged = 0.5;
  for (auto [number, library] : llvm::enumerate(roles.code.libraries))
    if (coverage.toolchain->isUsersPlugin(library.path))
      usersLibraries.push_back(roles.code.first + number);
}

/// A mutant keeps none of the promises that a generator has made to its passes,
/// or to its schedule. Nor can an unregistered op be verified.
static bool mayBeMutated(const Case &testCase) {
  return !hasPrecondition(testCase.pipeline) &&
         !StringRef(testCase.pipeline).contains(interpreterPass) &&
         isFullyVerified(*testCase.program);
}

bool GuidedSearch::isMutantDue() const {
  // Draws find most at first, and little where the passes seldom act on them.
  constexpr double evenSeconds = 40;
  double ratio =
      arePassesIdle() ? 6 : std::min(shared->drawnSeconds / evenSeconds, 1.5);
  return !pool.rows().empty() &&
         shared->mutantSeconds < ratio * shared->drawnSeconds;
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

bool GuidedSearch::noteUnderWay(const Case &testCase, unsigned generator) {
  std::string bytes = toWire(KeptCase{toText(testCase), generator});
  shared->size = bytes.size() > shared->text.size()
                     ? 0
                     : bytes.copy(shared->text.data(), bytes.size());
  return shared->size > 0;
}

std::optional<CaseText> GuidedSearch::textOf(uint64_t index) const {
  if (shared->index != index || shared->size == 0)
    return std::nullopt;
  KeptCase kept;
  fromWire({shared->text.data(), shared->size}, kept);
  return kept.text;
}

/// To ask for a constant or an op, a pass often calls code that has no new
/// block to show. But it compares the constant that an argument is given, and
/// its kind.
void GuidedSearch::addColouredRow(Runner &runner, CodeAddress function) {
  auto hintsWith =
      [&](function_ref<bool(uint64_t)> isWanted) -> std::optional<KeptCase> {
    Case coloured{colourArguments(*parent.testCase.program, isWanted),
                  parent.testCase.pipeline};
    if (!coloured.program || !noteUnderWay(coloured, parent.kept.generator))
      return std::nullopt;
    KeptCase kept{.text = toText(coloured),
                  .generator = parent.kept.generator,
                  .hints = hints.hintsFor(runner, coloured, function)};
    llvm::erase_if(kept.hints, [&](const Hint &hint) {
      return (hint.kind != Hint::Number && hint.kind != Hint::Op) ||
             llvm::is_contained(parent.kept.hints, hint);
    });
    return kept;
  };
  std::optional<KeptCase> all = hintsWith([](uint64_t) { return true; });
  if (!all)
    return;
  std::optional<KeptCase> some = hintsWith([&](uint64_t colour) {
    return llvm::any_of(all->hints,
                        [&](const Hint &hint) { return hint.from == colour; });
  });
  llvm::erase_if(all->hints,
                 [](const Hint &hint) { return hint.kind != Hint::Op; });
  for (const std::optional<KeptCase> &kept : {all, some})
    if (kept && !kept->hints.empty())
      pool.add(*kept, {.state = Pool::Row::Refined,
                       .isUsers = parent.row->isUsers,
                       .hintsLeft = static_cast<unsigned>(kept->hints.size())});
}

/// Trims the parent to its last new block. The new blocks that it then misses
/// are left to another row. False if it does not reach that block twice.
bool GuidedSearch::refine(Judge &judge) {
  Runner &runner = judge.runner();
  if (!runner.sharesProcess() ||
      !coverage.addressOf(parent.kept.news.back().block))
    return true;
  probe.hide();
  auto trace = std::make_unique_for_overwrite<Trace>();
  auto reaches = [&](const Case &testCase, ArrayRef<NewBlock> news) {
    std::vector<CodeAddress> blocks;
    for (const NewBlock &each : news)
      blocks.push_back(coverage.addressOf(each.block).value_or(0));
    std::erase(blocks, 0);
    llvm::sort(blocks);
    blocks.erase(llvm::unique(blocks), blocks.end());
    // If the passes die on it, it becomes the case.
    return noteUnderWay(testCase, parent.kept.generator) &&
           tracePasses(runner, testCase, blocks, *trace) ==
               PassRun::Status::Done &&
           trace->count > 0;
  };
  KeptCase rest = parent.kept;
  NewBlock key = parent.kept.news.back();
  if (!reaches(parent.testCase, key))
    return false;
  trim(parent.testCase,
       [&](const Case &smaller) { return reaches(smaller, key); });
  reaches(parent.testCase, parent.kept.news);
  llvm::erase_if(rest.news, [&](const NewBlock &each) {
    return llvm::is_contained(trace->reached(), coverage.addressOf(each.block));
  });
  // A few were hard to reach, and many will come again.
  constexpr size_t fewBlocks = 32;
  if (rest.news.size() > fewBlocks && !parent.row->isUsers)
    for (NewBlock each : rest.news)
      probe.forget(each);
  else if (!rest.news.empty())
    pool.add(rest, {.isChanged = parent.row->isChanged,
                    .isUsers = parent.row->isUsers});

  PassRun run = std::move(runner.run(parent.testCase).front());
  parent.row->isChanged =
      run.output && !areSameModule(*parent.testCase.program, *run.output);
  parent.kept.news.clear();
  CodeAddress function =
      roles.code.functionAt(*coverage.addressOf(key.block)).first;
  parent.kept.hints = hints.hintsFor(runner, parent.testCase, function);
  if (!parent.row->isChanged)
    addColouredRow(runner, function);
  parent.kept.text = toText(parent.testCase);
  return pool.replace(*parent.row, parent.kept);
}

void GuidedSearch::takeParent(Pool::Row &row, Judge &judge) {
  constexpr unsigned randomMutants = 24;
  donor = std::move(parent.testCase.program);
  parent = {&row, pool.read(row)};
  // It stays so if what follows dies.
  bool isRaw = std::exchange(row.state, Pool::Row::Dropped) == Pool::Row::Raw;
  auto program = llvm::expectedToOptional(
      parseSource(parent.kept.text.program, judge.context()));
  if (!program)
    return;
  parent.testCase = toCase(parent.kept.text, std::move(*program));
  if (isRaw && !refine(judge))
    return;
  if (isRaw)
    row.hintsLeft = parent.kept.hints.size();
  row.state = Pool::Row::Refined;
  parent.mutantsLeft = row.hintsLeft + randomMutants;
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
  if (std::exchange(parent.isUnjudged, false)) {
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
  } else if (parent.row->isChanged &&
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
  Case testCase = toCase(parent.kept.text, std::move(program));
  if (!noteUnderWay(testCase, parent.kept.generator))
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
  hints.forget();
  parent.mutantsLeft = 0;
}

std::optional<BredCase> GuidedSearch::beginCase(uint64_t index, Judge &judge) {
  constexpr unsigned useOfDeath = 64, maxAttempts = 32;
  caseStart = Clock::now();
  if (shared->isUnderWay) {
    forgetNews();
    (shared->size ? shared->mutantSeconds : shared->drawnSeconds) +=
        secondsOfDeath;
    if (shared->size)
      pool.rows()[shared->parent].use += useOfDeath;
  }
  shared->isUnderWay = true;
  if (std::exchange(shared->index, index) == index) {
    if (shared->size == 0)
      return std::nullopt;
    KeptCase kept;
    fromWire({shared->text.data(), shared->size}, kept);
    if (auto program = llvm::expectedToOptional(
            parseSource(kept.text.program, judge.context())))
      return BredCase{toCase(kept.text, std::move(*program)), kept.generator};
  }

  shared->size = 0;
  enterPhase(Phase::Breed);
  constexpr double firstSeconds = 15, growth = 1.2;
  if (shared->hasUsersRows &&
      shared->mutantSeconds > growth * shared->lastStart + firstSeconds)
    startAfresh();
  Choices choices(core::nextRandom(shared->random));
  for (unsigned attempt = 0; attempt < maxAttempts && isMutantDue();
       ++attempt) {
    if (Pool::Row *row =
            parent.mutantsLeft > 0 ? nullptr : chooseRow(choices)) {
      shared->parent = row - pool.rows().data();
      takeParent(*row, judge);
      shared->size = 0;
    }
    if (parent.mutantsLeft > 0)
      if (std::optional<BredCase> mutant = mutateParent(choices))
        return mutant;
  }
  return std::nullopt;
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
      pool.add({toText(testCase), record.generator, news[isUsers]},
               {.isChanged = record.changed, .isUsers = isUsers});
  shared->hasUsersRows |= !news[true].empty();
}

void GuidedSearch::endCase(const CaseRecord &record, const Case &testCase,
                           Judge &judge) {
  constexpr unsigned useOfFailure = 4;
  constexpr double memory = 0.99, usualSeconds = 0.002;
  shared->isUnderWay = false;
  bool isMutant = shared->size > 0,
       mayKeep = isMutant || mayBeMutated(testCase);
  // One slow case must not hold up all of its kind.
  double seconds = std::min(secondsSince(caseStart), secondsOfDeath);
  if (isMutant && score)
    score->changed += record.changed;
  if (mayKeep)
    (isMutant ? shared->mutantSeconds : shared->drawnSeconds) += seconds;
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

  if (mayKeep && fails)
    forgetNews();
  else if (mayKeep && !probe.news().empty())
    keep(record, testCase);
}
