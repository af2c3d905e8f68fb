#include "oracles/refinement/pair/PairCheck.h"

#include "isolation/Phase.h"
#include "oracles/refinement/pair/PairChecker.h"

using namespace assay;
using core::Input;
using Stop = core::Outcome;

void PairChecker::assume(const char *assumption) {
  if (!llvm::is_contained(result.assumptions, assumption))
    result.assumptions.emplace_back(assumption);
}

void PairChecker::announce(const char *activity) const {
  if (options.effort == Effort::Thorough)
    noteActivity(llvm::Twine(activity) + ", after " +
                 llvm::Twine(result.inputs) + " inputs without a difference");
}

/// Fitting costs more than a guess, so it waits until guesses seldom work, or
/// runs are dear.
bool PairChecker::repair(Input &input, const Stop &failure) {
  needsFitting |= runs > 12 + 16 * search.defined.size() ||
                  (search.defined.empty() && steps > budget.usualTotal / 16);
  if (needsFitting && failure.kind == Stop::Undefined)
    if (std::optional<bool> fits = fitter.fit(input))
      return *fits;
  return search.repair(input, failure);
}

void PairChecker::explore(unsigned wanted) {
  // Without slots, inputs differ only in the target's arbitrary bits.
  if (interface.slots.empty())
    wanted = 2;
  unsigned maxRuns = interface.slots.empty() ? 2 : budget.runs;
  auto canRun = [&] {
    return runs < maxRuns && steps < budget.totalAfter(search.defined.size());
  };
  while (canRun() && !isRefuted() && search.defined.size() < wanted) {
    Input input = search.propose();
    // Once inputs are known to be defined, a fresh one is cheaper than a
    // repair.
    unsigned repairs =
        search.defined.empty() ? budget.repairs : budget.repairs / 4;
    Stop end = runSource(input);
    for (; !isRefuted(); --repairs, end = runSource(input)) {
      if (end.kind == Stop::Returned)
        compareOn(input, end);
      // An input that aborts tests little, so it is mended like an undefined
      // one.
      if (end.hasHalted())
        end.kind = Stop::Undefined;
      if (end.kind == Stop::Returned || isRefuted() || !repairs || !canRun() ||
          !repair(input, end))
        break;
    }
    if (end.kind != Stop::Returned)
      continue;
    stepLimit = std::max(budget.leastSteps, 16 * mostSteps);
  }
}

/// Makes each size and integer large in turn, since a fault in the second tile
/// or past a narrow index shows on no small input. Such an input can only
/// refute: what it leaves open does not weaken the verdict.
void PairChecker::stretch() {
  constexpr unsigned maxRepairs = 8;
  std::vector<InputSearch::Stretch> stretches = search.stretches();
  uint64_t last = steps + budget.stretchSteps;
  std::string doubtBefore = doubt;
  size_t known = search.defined.size();
  for (auto [position, plan] : llvm::enumerate(stretches)) {
    uint64_t share =
        (last - std::min(steps, last)) / (stretches.size() - position);
    uint64_t end = steps + share, stepsPerUnit = 0;
    for (int64_t value : plan.values) {
      uint64_t before = steps, magnitude = std::abs(value);
      if (isRefuted() || steps + stepsPerUnit * magnitude >= end)
        break;
      stepLimit = end - steps;
      Input input = search.stretched(plan.slot, value);
      Stop stop = runSource(input);
      for (unsigned repairs = 0;
           stop.kind == Stop::Undefined && steps < end &&
           repairs < maxRepairs && search.makeRoom(input, stop, plan.slot);
           ++repairs)
        stop = runSource(input);
      if (stop.kind == Stop::Returned)
        compareOn(input, stop);
      stepsPerUnit = (steps - before) / magnitude;
    }
  }
  search.defined.resize(known);
  doubt = std::move(doubtBefore);
}

/// Faults hide where two operands are both at an edge, which independent draws
/// seldom meet, and where a division is too hard for the solver.
void PairChecker::tryBoundaryPairs() {
  uint64_t last = steps + budget.stretchSteps / 2;
  std::string doubtBefore = doubt;
  stepLimit = std::max(budget.leastSteps, 4 * mostSteps);
  size_t known = search.defined.size();
  search.forEachBoundaryPair([&](const Input &input) {
    tryInput(input);
    search.defined.resize(known);
    return !isRefuted() && steps < last;
  });
  doubt = std::move(doubtBefore);
}

/// The last resorts, when no proposal was defined.
void PairChecker::findDefinedInput() {
  if (longInput && budget.lastSteps) {
    core::RunOptions repeating =
        runOptions(core::Reading::Tracked, budget.leastSteps);
    repeating.detectsRepetition = true;
    Stop end =
        executors.source.run(source, interface.slots, *longInput, repeating);
    if (end.kind == Stop::Endless) {
      limitStop = end;
      limitInput.reset();
    } else {
      stepLimit = budget.lastSteps;
      if (tryInput(Input(*longInput)))
        return;
    }
  }
  if (!options.useSolver || interface.slots.empty())
    return;
  stepLimit = budget.firstSteps;
  if (!executors.prover)
    executors.prover.emplace();
  if (std::optional<Input> found = executors.prover->findDefinedInput(
          source, interface.slots, options.effort == Effort::Thorough))
    tryInput(*found);
}

Judgement PairChecker::conclude() {
  if (doubt != limitDoubt || (doubt.empty() && !search.defined.empty()))
    limitInput.reset();
  executors.telling = std::move(isRefuted() ? witnessInput : limitInput);
  // An access is the one other instruction that has two sides to compare.
  executors.sourceOverruns =
      undefinedStop && undefinedStop->operands &&
      undefinedStop->instruction->op != core::Op::Require;
  bool isProved = answer && (answer->kind == smt::Answer::Proved ||
                             answer->kind == smt::Answer::Bounded);
  if (isRefuted()) {
    result.verdict = Verdict::Miscompile;
    result.assumptions.clear();
    result.needs = needsOfWitness();
    result.witness->places = placesOfWitness();
  } else if (search.defined.empty() && !isProved) {
    if (!limitStop && !undefinedStop)
      limitStop = absurdStop;
    result.verdict = limitStop || !undefinedStop ? Verdict::Inconclusive
                                                 : Verdict::Undefined;
    result.reason = limitStop ? "the source meets " + describeStop(*limitStop)
                    : undefinedStop
                        ? describeStop(*undefinedStop)
                        : std::string("in the target, ") + targetExclusion;
    if (limitStop && limitStop->kind == Stop::Endless)
      result.reason = "the source never ends";
    else if (limitStop)
      result.cause = Cause::SourceTooLarge;
  } else if (!doubt.empty()) {
    result.verdict = Verdict::Inconclusive;
    result.reason = doubt;
  } else if (isProved) {
    bool isBounded = answer->kind == smt::Answer::Bounded;
    result.verdict = isBounded ? Verdict::Bounded : Verdict::Proved;
    result.bounds = isBounded ? answer->detail : "";
    for (const std::string &assumption : answer->assumptions)
      assume(assumption.c_str());
  } else if (leftTooMuchUndecided()) {
    result.verdict = Verdict::Inconclusive;
    result.reason = "a difference in " + firstUndecided +
                    ", which the source's floats leave open on most inputs";
  } else if (result.inputs == 0) {
    result.verdict = Verdict::Inconclusive;
    result.reason = "no input gave results that can be compared";
  } else {
    result.verdict = Verdict::Tested;
    if (answer)
      result.reason = "the solver gave up: " + answer->detail;
  }
  if (result.verdict == Verdict::Tested || result.verdict == Verdict::Bounded ||
      result.cause == Cause::SourceTooLarge)
    explainSizes();
  if (isJudged(result.verdict))
    stateFloatBounds();
  if (isJudged(result.verdict) || isRefuted())
    llvm::append_range(result.assumptions, interface.assumptions);
  return std::move(result);
}

Judgement PairChecker::judge(const Input *given) {
  executors.skippedSource = false;
  executors.large.reset();
  if (given) {
    stepLimit = std::max(budget.lastSteps, budget.firstSteps);
    // What the arguments do not say, such as an external call's result, varies.
    Input input = *given;
    for (core::Filling filling :
         {core::Filling::Distinct, core::Filling::Zero}) {
      input.filling = filling;
      if (!isRefuted() && steps < budget.greatestTotal && !tryInput(input))
        assume("the source is not defined on the given arguments");
    }
    // Whoever gave the arguments wants to see those.
    isSimplified = isRefuted() && options.effort == Effort::Thorough;
    if (isRefuted())
      return conclude();
    stepLimit = budget.firstSteps;
  }
  if (options.useSolver && options.effort == Effort::Thorough && !given &&
      isTooLargeToRun() &&
      (proveLargeProgram() || (!isRefuted() && leaveToNativeCode())))
    return conclude();
  explore(options.useSolver ? budget.inputsFirst : budget.inputsInAll);
  if (search.defined.empty() && !isRefuted())
    findDefinedInput();
  if (search.defined.empty() && unusual.empty() && !isRefuted())
    exploreScenarios();
  if (search.defined.empty())
    search.defined = unusual;

  // Every way to a plain witness comes before any other.
  auto mayGoOn = [&] { return !isRefuted() && !search.defined.empty(); };
  std::optional<Refutation> quirky;
  if (options.useSolver && mayGoOn() && doubt.empty())
    quirky = prove();
  bool isProved = !quirky && answer && answer->kind == smt::Answer::Proved;
  // An input that leaves a doubt rules out a proof, but not a witness.
  if (mayGoOn() &&
      (!doubt.empty() || (answer && answer->kind == smt::Answer::Unknown)))
    explore(budget.inputsInAll);
  if (mayGoOn() && doubt.empty() && budget.stretchSteps && !coversAllSizes)
    stretch();
  if (mayGoOn() && doubt.empty() && budget.stretchSteps && !coversAllSizes)
    stretchTogether();
  if (mayGoOn() && budget.stretchSteps && !isProved)
    tryBoundaryPairs();
  stepLimit = budget.firstSteps;
  if (given && !isRefuted() && !isProved)
    tryScenarios(*given);
  if (!isRefuted() && !isProved && !search.defined.empty())
    exploreScenarios();
  // The solver's witness is apt to have more quirks than a scenario's.
  if (quirky && !isRefuted())
    std::tie(result, witnessInput) = std::move(*quirky);
  if (isRefuted())
    dropQuirks();
  if (isRefuted() && options.effort == Effort::Thorough)
    simplifyWitness();
  return conclude();
}

Judgement assay::checkPair(const core::Program &source,
                           const core::Program &target,
                           const Interface &interface, const Input *given,
                           const RefinementOptions &options,
                           Executors &executors) {
  return PairChecker(source, target, interface, options, executors)
      .judge(given);
}

Judgement assay::replayPair(const core::Program &source,
                            const core::Program &target,
                            const Interface &interface, const Input &input,
                            uint64_t steps, const RefinementOptions &options,
                            Executors &executors) {
  return PairChecker(source, target, interface, options, executors)
      .replay(input, steps);
}
