#include "oracles/Steps.h"

#include "oracles/StepLog.h"
#include "passes/Catalogue.h"
#include "passes/Pipeline.h"

#include "llvm/ADT/StringSet.h"

#include <map>

using namespace assay;

static bool isUndecided(Verdict verdict) {
  return verdict >= Verdict::Undefined && verdict <= Verdict::Inconclusive;
}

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
    kept->bounds += "; " + next.bounds;
}

namespace {
/// What the checker says of two programs of a case.
struct Comparison {
  /// Null if `function` is none of those that the first program offers.
  const Judgement *find(llvm::StringRef function) const {
    if (auto known = numbers.find(function); known != numbers.end())
      return &judgements[known->second];
    return isOfWholeModule() && !isFinding(judgements.front().verdict)
               ? &judgements.front()
               : nullptr;
  }
  bool isOfWholeModule() const {
    return judgements.size() == 1 && judgements.front().function.empty();
  }

  std::vector<Judgement> judgements;
  llvm::StringMap<size_t> numbers;
};

/// Programs are numbered: 0 is the source, N the output of the Nth change, and
/// the last is what the pipeline gives. Two are compared once, when needed.
class StepJudge {
public:
  StepJudge(Judge &judge, const Case &testCase, Stages &stages)
      : judge(judge), testCase(testCase), stages(stages),
        numChanges(stages.changes.size()),
        output(numChanges + (stages.otherOutput ? 1 : 0)) {}

  std::vector<Judgement> judgeAll();

  mlir::OwningOpRef<mlir::ModuleOp> &owner(size_t number) {
    if (number == 0)
      return stages.toolSource;
    return number > numChanges ? stages.otherOutput
                               : stages.changes[number - 1].program;
  }
  mlir::ModuleOp program(size_t number) {
    return owner(number) ? *owner(number) : *testCase.program;
  }
  /// The program that shows the first finding, or else the last.
  size_t shown() const { return wrongOutput.value_or(output); }

private:
  std::vector<Judgement> compareNow(size_t from, size_t to);
  const Comparison &comparison(size_t from, size_t to);
  Judgement verdictOn(const std::string &function, size_t from, size_t to,
                      bool hasLostMeaning);
  bool regainsMeaning(const std::string &function, size_t number);
  const Comparison &roster();
  Judgement follow(const std::string &function);
  Judgement found(Judgement finding, size_t number) {
    wrongOutput = wrongOutput.value_or(number);
    return finding;
  }

  Judge &judge;
  const Case &testCase;
  Stages &stages;
  size_t numChanges, output;
  std::map<std::pair<size_t, size_t>, Comparison> comparisons;
  std::optional<size_t> wrongOutput;
  /// A comparison has ended a worker, and the later ones would fare no better.
  bool hasGivenUp = false;
  bool hasMetFinding = false;
};
} // namespace

std::vector<Judgement> StepJudge::compareNow(size_t from, size_t to) {
  Liberties liberties;
  if (to > numChanges)
    liberties = libertiesOf(testCase);
  for (size_t number = from; number < std::min(to, numChanges); ++number)
    grant(liberties, stages.changes[number].liberties);
  RefinementOptions refinement = judge.optionsFor(testCase);
  auto compare = [&] {
    enterPhase(Phase::Judge);
    return judge.compare(program(from), program(to), liberties, refinement);
  };
  std::vector<Judgement> judgements = compare();
  if (from == 0)
    return judgements;

  // An earlier step may have changed the signature that the given input fits.
  auto isError = [](const Judgement &each) {
    return each.verdict == Verdict::Error;
  };
  if (!refinement.arguments.empty() && llvm::any_of(judgements, isError)) {
    refinement.arguments.clear();
    judgements = compare();
  }
  for (Judgement &judgement : judgements)
    if (isError(judgement))
      judgement.verdict = Verdict::Unsupported;
  return judgements;
}

const Comparison &StepJudge::comparison(size_t from, size_t to) {
  auto [entry, isNew] = comparisons.try_emplace({from, to});
  Comparison &result = entry->second;
  if (!isNew)
    return result;
  // Starting again is worth its time only if there is a finding to save.
  hasGivenUp |= judge.log && !judge.log->begin(hasMetFinding || stages.failure
                                                   ? StepLog::Work::Comparison
                                                   : StepLog::Work::Other);
  if (hasGivenUp)
    result.judgements = {{.verdict = Verdict::Inconclusive}};
  else
    result.judgements = compareNow(from, to);
  if (judge.log)
    judge.log->end();

  Step step;
  if (to > numChanges) {
    Pipeline pipeline = llvm::cantFail(Pipeline::parse(testCase.pipeline));
    step.last = pipeline.passes().size() - 1;
    step.pass = pipeline.passes().back()->name;
  } else if (to > 0) {
    step = stages.changes[to - 1].step;
    step.first = stages.changes[from].step.first;
  }
  for (auto [number, judgement] : llvm::enumerate(result.judgements)) {
    hasMetFinding |= isFinding(judgement.verdict);
    if (isFinding(judgement.verdict) || isUndecided(judgement.verdict))
      judgement.step = to > 0 ? std::optional(step) : std::nullopt;
    auto [known, isFirst] =
        result.numbers.try_emplace(judgement.function, number);
    if (!isFirst && isFinding(judgement.verdict))
      known->second = number;
  }
  return result;
}

/// A function that is gone was made private, unless it `hasLostMeaning`.
Judgement StepJudge::verdictOn(const std::string &function, size_t from,
                               size_t to, bool hasLostMeaning) {
  if (const Judgement *judgement = comparison(from, to).find(function))
    return *judgement;
  if (!hasLostMeaning)
    return {.verdict = Verdict::Unchanged};
  return {.verdict = Verdict::Unsupported,
          .reason = "the program has no function of this name"};
}

/// Whether no step after program `number` finds it hard to judge.
bool StepJudge::regainsMeaning(const std::string &function, size_t number) {
  for (; number < numChanges; ++number)
    if (Verdict next = verdictOn(function, number, number + 1, true).verdict;
        next != Verdict::Unchanged)
      return !isUndecided(next);
  return true;
}

Judgement StepJudge::follow(const std::string &function) {
  // The steps since program `gapStart` are not covered yet, and `gap` says why.
  // Program `base` is the latest that has served as a source.
  std::optional<Judgement> weakest, gap, uncovered;
  size_t gapStart = 0, base = 0;
  auto endGap = [&](size_t coveredFrom) {
    if (gap && coveredFrom > gapStart)
      weaken(uncovered, std::move(*gap));
    gap.reset();
    base = coveredFrom;
  };
  for (size_t to = 1; to <= numChanges; ++to) {
    size_t from = to - 1;
    Judgement judgement = verdictOn(function, from, to, gap.has_value());
    if (judgement.verdict == Verdict::Unchanged)
      continue;
    // A longer comparison would have to trust the user as well.
    bool isExcused = judgement.verdict == Verdict::Inconclusive &&
                     stages.changes[from].liberties.trustsItsUser;
    if (isUndecided(judgement.verdict) && !isExcused) {
      if (!gap)
        std::tie(gap, gapStart) = std::pair(judgement, from);
      // An op without a meaning is met at once, but a limit costs its time.
      if (judgement.verdict != Verdict::Unsupported &&
          !regainsMeaning(function, to))
        continue;
      for (size_t start : {gapStart, base, from - 1})
        if (isUndecided(judgement.verdict) && start < to - 1 && start >= base) {
          from = start;
          judgement = verdictOn(function, from, to, true);
        }
      if (isUndecided(judgement.verdict))
        continue;
    }
    if (isFinding(judgement.verdict))
      return found(std::move(judgement), to);
    if (judgement.verdict == Verdict::Error)
      return judgement;
    endGap(from);
    weaken(weakest, std::move(judgement));
  }
  endGap(numChanges);

  // Steps that were only tested may have missed what the whole shows.
  bool isThorough = judge.options.refinement.effort == Effort::Thorough;
  bool isSure = !weakest || weakest->verdict == Verdict::Proved;
  if (uncovered || stages.otherOutput || (isThorough && !isSure)) {
    Judgement whole = verdictOn(function, 0, output, true);
    if (isFinding(whole.verdict))
      return found(std::move(whole), output);
    bool coversGap = uncovered && !isUndecided(whole.verdict);
    if (coversGap)
      uncovered.reset();
    if (coversGap || (stages.otherOutput && !uncovered))
      weaken(weakest, std::move(whole));
  }
  if (uncovered)
    weaken(weakest, std::move(*uncovered));
  return weakest.value_or(Judgement{.verdict = Verdict::Unchanged});
}

/// A comparison that names the functions of the source.
const Comparison &StepJudge::roster() {
  const Comparison &first = comparison(0, std::min<size_t>(1, output));
  if (!first.isOfWholeModule() ||
      !isUndecided(first.judgements.front().verdict))
    return first;
  const Comparison &whole = comparison(0, output);
  return whole.isOfWholeModule() ? first : whole;
}

std::vector<Judgement> StepJudge::judgeAll() {
  std::vector<Judgement> judgements;
  llvm::StringSet<> seen;
  for (const Judgement &listed : roster().judgements) {
    if (output == 0) {
      judgements.push_back(listed);
    } else if (seen.insert(listed.function).second) {
      Judgement &judgement = judgements.emplace_back(follow(listed.function));
      judgement.function = listed.function;
      judgement.line = listed.line;
    }
  }
  // A step may also go wrong in what an earlier one has added, or lose a
  // symbol.
  for (const auto &[span, each] : comparisons)
    for (const Judgement &judgement : each.judgements)
      if (output > 0 && isFinding(judgement.verdict) &&
          seen.insert(judgement.function).second)
        judgements.push_back(found(judgement, span.second));
  return judgements;
}

Outcome assay::judgeStages(Judge &judge, const Case &testCase, Stages stages) {
  Outcome outcome;
  StepJudge steps(judge, testCase, stages);
  if (!stages.changes.empty() || stages.otherOutput ||
      (!stages.failure && judge.options.refinement.effort == Effort::Thorough))
    outcome.judgements = steps.judgeAll();
  else
    outcome.judgements = {{.verdict = Verdict::Unchanged}};

  bool isWrong = isFinding(decisive(outcome.judgements).verdict);
  if (stages.failure) {
    llvm::erase_if(outcome.judgements, [](const Judgement &judgement) {
      return !isFinding(judgement.verdict);
    });
    outcome.judgements.push_back(judgementOfFailure(*stages.failure));
    outcome.judgements.back().step = stages.failedStep;
    outcome.run.stack = stages.failure->stack;
  }
  if (stages.failure && !isWrong) {
    outcome.run = std::move(*stages.failure);
  } else {
    size_t shown = steps.shown();
    outcome.changed =
        isWrong || !areSameModule(steps.program(0), steps.program(shown));
    if (shown == 0)
      outcome.run.output = steps.program(0).clone();
    else
      outcome.run.output = std::move(steps.owner(shown));
  }
  outcome.run.source = std::move(stages.toolSource);
  return outcome;
}
