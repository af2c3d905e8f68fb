#include "oracles/judge/Steps.h"

#include "oracles/judge/Comparisons.h"

#include "llvm/ADT/StringSet.h"

using namespace assay;

/// Makes `kept` say no more than `next` does.
static void weaken(std::optional<Judgement> &kept, Judgement next) {
  if (!kept || kept->verdict == Verdict::Unchanged) {
    kept = std::move(next);
    return;
  }
  if (next.verdict == Verdict::Unchanged)
    return;
  if (next.verdict > kept->verdict ||
      (next.verdict == Verdict::Tested && kept->verdict == Verdict::Tested &&
       next.inputs < kept->inputs))
    std::swap(*kept, next);
  if (next.native &&
      (!kept->native || next.native->status > kept->native->status))
    kept->native = next.native;
  if (!isJudged(kept->verdict))
    return;
  for (std::string &assumption : next.assumptions)
    if (!llvm::is_contained(kept->assumptions, assumption))
      kept->assumptions.push_back(std::move(assumption));
  if (kept->verdict == Verdict::Bounded &&
      !llvm::StringRef(kept->bounds).contains(next.bounds))
    kept->bounds += "; in another step, " + next.bounds;
}

/// Whether judging the steps of a comparison one by one would cost much, and
/// tell little: it is as good as the solver can make it, or the programs are so
/// large that only a few inputs were affordable.
static bool isSettled(const Judgement &judgement) {
  constexpr unsigned fewInputs = 32;
  return judgement.verdict == Verdict::Tested
             ? judgement.inputs < fewInputs
             : judgement.verdict <= Verdict::Unchanged;
}

/// No input was small enough for the source. Learning that is the most costly
/// thing that the checker does.
static bool isTooLarge(const Judgement &judgement) {
  return judgement.verdict == Verdict::Inconclusive &&
         judgement.cause == Cause::SourceTooLarge;
}

/// The last program of the steps after `from` that all have the same liberties,
/// so that none can excuse another; or 0 if those are few.
static size_t endOfLongRun(const Comparisons &all, size_t from) {
  constexpr size_t fewestSteps = 4;
  size_t to = from;
  while (to < all.numChanges() &&
         all.libertiesAfter(to) == all.libertiesAfter(from))
    ++to;
  bool isThorough = all.options().effort == Effort::Thorough;
  return isThorough && to - from >= fewestSteps ? to : 0;
}

namespace {
/// Follows one function through the programs of its case.
class Trail {
public:
  Trail(Comparisons &all, std::string function)
      : all(all), function(std::move(function)) {}

  Judgement follow();

  /// The program that shows the finding, if follow() has given one.
  std::optional<size_t> wrongProgram;

private:
  Judgement verdictOn(Span span);
  bool isWrong(Span span);
  bool regainsMeaning(size_t number);
  void cover(size_t from, Judgement judgement);
  void leaveOpen(size_t from, const Judgement &judgement);
  size_t takeLongRun(size_t from);
  void takeStep(size_t from);
  void spanGap(size_t to);
  void takeWhole();

  Comparisons &all;
  std::string function;
  /// Of the steps that are covered, and of those that have stayed uncovered.
  std::optional<Judgement> weakest, uncovered;
  /// Why the steps since program `gapStart` are not covered yet.
  std::optional<Judgement> gap;
  size_t gapStart = 0;
  /// The latest program that has served as a source.
  size_t base = 0;
  /// The long runs of steps that were tried together.
  std::vector<Span> runs;
  /// The latest source was too large, and its successors mostly are too.
  bool followsLargeSource = false;
  /// A finding or an error, which ends the trail.
  std::optional<Judgement> ending;
};
} // namespace

/// A function that is gone was made private, unless it had lost its meaning.
Judgement Trail::verdictOn(Span span) {
  if (const Judgement *judgement = all.of(span).find(function))
    return *judgement;
  if (!gap)
    return {.verdict = Verdict::Unchanged};
  return {.verdict = Verdict::Unsupported,
          .reason = "the program has no function of this name"};
}

bool Trail::isWrong(Span span) {
  Judgement judgement = verdictOn(span);
  if (isFinding(judgement.verdict))
    wrongProgram = span.to;
  if (wrongProgram || judgement.verdict == Verdict::Error)
    ending = std::move(judgement);
  return ending.has_value();
}

/// Whether the next step after program `number`, if any, can be judged.
bool Trail::regainsMeaning(size_t number) {
  for (; number < all.numChanges(); ++number)
    if (Verdict next = verdictOn({number, number + 1}).verdict;
        next != Verdict::Unchanged)
      return !isUndecided(next);
  return true;
}

/// Takes the verdict on all the steps since program `from`.
void Trail::cover(size_t from, Judgement judgement) {
  if (gap && from > gapStart)
    weaken(uncovered, std::move(*gap));
  gap.reset();
  base = from;
  weaken(weakest, std::move(judgement));
}

void Trail::leaveOpen(size_t from, const Judgement &judgement) {
  followsLargeSource = isTooLarge(judgement);
  if (!gap)
    std::tie(gap, gapStart) = std::pair(judgement, from);
}

/// Tries a long run of steps together, and again while its start has no
/// meaning. Returns the program up to which that has done.
size_t Trail::takeLongRun(size_t from) {
  size_t end = endOfLongRun(all, from);
  if (end == 0 || (!runs.empty() && runs.back().to == end &&
                   !(gap && gap->verdict == Verdict::Unsupported)))
    return from;
  Judgement joint = verdictOn(runs.emplace_back(Span{from, end}));
  if (isTooLarge(joint)) {
    leaveOpen(from, joint);
    return from + 1;
  }
  if (!isSettled(joint))
    return from;
  // What is left to find is a fault that a later step undoes.
  for (size_t at = from; at < end; ++at)
    if (isWrong({at, at + 1, /*isQuick=*/true}))
      return end;
  cover(from, std::move(joint));
  return end;
}

/// Compares program `to` with earlier ones than its predecessor.
void Trail::spanGap(size_t to) {
  for (size_t from : {gapStart, base, to - 2}) {
    if (to < 2 || from > to - 2 || from < base)
      continue;
    Judgement judgement = verdictOn({from, to});
    if (isUndecided(judgement.verdict))
      continue;
    if (judgement.verdict <= Verdict::Unchanged)
      return cover(from, std::move(judgement));
    // The shortest span that fails.
    size_t end = from + 1;
    while (!isWrong({from, end}))
      ++end;
    return;
  }
}

void Trail::takeStep(size_t from) {
  Span step{from, from + 1};
  Judgement judgement = verdictOn(step);
  if (judgement.verdict == Verdict::Unchanged || isWrong(step))
    return;
  // A longer comparison would have to trust the user as well.
  bool isExcused = judgement.verdict == Verdict::Inconclusive &&
                   !isTooLarge(judgement) &&
                   all.libertiesAfter(from).trustsItsUser;
  if (isExcused || !isUndecided(judgement.verdict))
    return cover(from, std::move(judgement));
  leaveOpen(from, judgement);
  // An op without a meaning is met at once, but a limit costs its time.
  if (judgement.verdict == Verdict::Unsupported ||
      (!followsLargeSource && regainsMeaning(step.to)))
    spanGap(step.to);
}

/// The whole may cover what is left. It may also show what steps that were only
/// tested have missed, or could not take the given input for.
void Trail::takeWhole() {
  bool isOtherOutput = all.output() > all.numChanges();
  bool isSure =
      all.options().effort != Effort::Thorough ||
      ((!weakest || isSettled(*weakest)) && all.options().arguments.empty());
  bool isSourceTooLarge = uncovered && !weakest && isTooLarge(*uncovered);
  if ((isSure && !uncovered && !isOtherOutput) || isSourceTooLarge ||
      isWrong({0, all.output()}))
    return;
  Judgement whole = verdictOn({0, all.output()});
  if (uncovered ? !isUndecided(whole.verdict) : isOtherOutput) {
    uncovered.reset();
    weaken(weakest, std::move(whole));
  }
}

Judgement Trail::follow() {
  for (size_t from = 0; from < all.numChanges() && !ending;) {
    if (followsLargeSource) {
      Verdict quick = verdictOn({from, from + 1, /*isQuick=*/true}).verdict;
      followsLargeSource = quick == Verdict::Unchanged || isUndecided(quick);
    }
    if (followsLargeSource)
      ++from;
    else if (size_t reached = takeLongRun(from); reached > from)
      from = reached;
    else
      takeStep(from++);
  }
  if (gap)
    weaken(uncovered, *gap);
  if (!ending && llvm::none_of(runs, [&](Span run) { return isWrong(run); }))
    takeWhole();
  if (ending)
    return *ending;
  if (uncovered)
    weaken(weakest, std::move(*uncovered));
  return weakest.value_or(Judgement{.verdict = Verdict::Unchanged});
}

/// A comparison that names the functions of the source, if any does.
static const Comparison &rosterOf(Comparisons &all) {
  size_t first = std::min<size_t>(1, all.output());
  size_t run = endOfLongRun(all, 0);
  for (size_t to : {run ? run : first, first, all.output()})
    if (const Comparison &each = all.of({0, to});
        !each.isOfWholeModule() ||
        !isUndecided(each.judgements.front().verdict))
      return each;
  return all.of({0, first});
}

/// Sets `wrongProgram` to the program that shows the first finding.
static std::vector<Judgement>
followEachFunction(Comparisons &all, std::optional<size_t> &wrongProgram) {
  if (all.output() == 0)
    return rosterOf(all).judgements;
  std::vector<Judgement> judgements;
  llvm::StringSet<> seen;
  for (const Judgement &listed : rosterOf(all).judgements) {
    if (!seen.insert(listed.function).second)
      continue;
    Trail trail(all, listed.function);
    Judgement &judgement = judgements.emplace_back(trail.follow());
    judgement.function = listed.function;
    judgement.line = listed.line;
    if (!wrongProgram)
      wrongProgram = trail.wrongProgram;
  }
  // A step may also go wrong in what an earlier one has added, or lose a
  // symbol.
  for (const auto &[span, each] : all.madeSoFar())
    for (const Judgement &judgement : each.judgements)
      if (isFinding(judgement.verdict) &&
          seen.insert(judgement.function).second) {
        judgements.push_back(judgement);
        wrongProgram = wrongProgram.value_or(span.to);
      }
  return judgements;
}

Outcome assay::judgeStages(Judge &judge, const Case &testCase, Stages stages,
                           const JudgeOptions &options) {
  Comparisons all(judge, testCase, stages, options);
  Outcome outcome{{{.verdict = Verdict::Unchanged}}};
  std::optional<size_t> wrongProgram;
  if (all.output() > 0 ||
      (!stages.failure && all.options().effort == Effort::Thorough))
    outcome.judgements = followEachFunction(all, wrongProgram);

  if (stages.failure) {
    llvm::erase_if(outcome.judgements, [](const Judgement &judgement) {
      return !isFinding(judgement.verdict);
    });
    outcome.judgements.push_back(judgementOfFailure(*stages.failure));
    outcome.judgements.back().step = stages.failedStep;
    outcome.run = std::move(*stages.failure);
  }
  if (wrongProgram || !stages.failure) {
    mlir::ModuleOp shown = all.program(wrongProgram.value_or(all.output()));
    outcome.changed = wrongProgram || !areSameModule(all.program(0), shown);
    outcome.run = {.output = shown.clone(),
                   .stack = std::move(outcome.run.stack)};
  }
  outcome.run.source = std::move(stages.toolSource);
  outcome.run.assumesSource = stages.assumesSource;
  return outcome;
}
