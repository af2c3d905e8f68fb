#include "oracles/refinement/PairCheck.h"

#include "oracles/refinement/Arguments.h"
#include "oracles/refinement/InputSearch.h"
#include "oracles/refinement/ShapeFitter.h"
#include "oracles/refinement/ValueText.h"

#include "llvm/Support/FormatVariadic.h"

using namespace assay;
using core::Input;
using Stop = core::Outcome;

std::string assay::describeStop(const Stop &outcome) {
  std::string text = outcome.reason;
  auto *op = static_cast<mlir::Operation *>(const_cast<void *>(outcome.origin));
  if (outcome.operands)
    text += llvm::formatv(" ({0} against {1})", outcome.operands->first,
                          outcome.operands->second);
  if (!op)
    return text;
  std::string place = describeLocation(op);
  return text + " in " + op->getName().getStringRef().str() +
         (place.empty() ? "" : " at " + place);
}

namespace {
/// All in steps of the interpreter, which count instructions and bytes moved.
struct Budget {
  /// Defined inputs before the solver is asked, and in all without a proof.
  unsigned inputsFirst, inputsInAll;
  /// Runs of the source, and repairs of one proposal.
  unsigned runs, repairs;
  /// The step limit of one run: at first, at least, and as a last resort.
  uint64_t firstSteps, leastSteps, lastSteps;
  /// For all runs: once a few inputs are compared, and until then.
  uint64_t usualTotal, greatestTotal;
  uint64_t bytes;
  int64_t maxSize;
  /// For all dry runs.
  int64_t fittingSteps;
};
constexpr Budget campaignBudget{.inputsFirst = 8,
                                .inputsInAll = 8,
                                .runs = 40,
                                .repairs = 10,
                                .firstSteps = 1'000'000,
                                .leastSteps = 10'000,
                                .lastSteps = 0,
                                .usualTotal = 1'000'000,
                                .greatestTotal = 3'000'000,
                                .bytes = 1 << 24,
                                .maxSize = 13,
                                .fittingSteps = 100'000};
constexpr Budget thoroughBudget{.inputsFirst = 32,
                                .inputsInAll = 400,
                                .runs = 3'000,
                                .repairs = 80,
                                .firstSteps = 20'000'000,
                                .leastSteps = 200'000,
                                .lastSteps = 800'000'000,
                                .usualTotal = 15'000'000,
                                .greatestTotal = 200'000'000,
                                .bytes = 1 << 29,
                                .maxSize = 130,
                                .fittingSteps = 20'000'000};
constexpr unsigned fewInputs = 6;

class PairChecker {
public:
  PairChecker(const core::Program &source, const core::Program &target,
              const Interface &interface, const RefinementOptions &options,
              Executors &executors)
      : source(source), target(target), interface(interface), options(options),
        executors(executors),
        budget(options.effort == Effort::Campaign ? campaignBudget
                                                  : thoroughBudget),
        search(source, target, interface.slots, options.seed, budget.maxSize),
        fitter(source, interface.slots, options.seed, budget.fittingSteps),
        stepLimit(budget.firstSteps) {}

  Judgement judge(const Input *given);
  Judgement replay(const Input &input, uint64_t limit) {
    stepLimit = targetSteps = limit;
    tryInput(input);
    return conclude();
  }

private:
  core::RunOptions runOptions(core::Reading reading, uint64_t steps) const {
    return {reading,
            source.hasLooseFloats || target.hasLooseFloats ||
                options.approximatesFloats,
            /*detectsRepetition=*/reading == core::Reading::Garbage, steps,
            budget.bytes};
  }
  Stop runSource(const Input &input);
  bool tryInput(const Input &input);
  void compareOn(const Input &input, const Stop &sourceEnd);
  bool isAllowedAsPoison(const Input &input, const Stop &sourceEnd,
                         const Stop &targetEnd);
  bool excuse(core::Marks marks);
  Witness &accuse(const Input &input, Symptom symptom, std::string reason);
  bool repair(Input &input, const Stop &failure);
  void explore(unsigned wanted);
  void findDefinedInput();
  void simplifyWitness();
  void prove();
  void assume(const char *assumption);
  Judgement conclude();

  bool isRefuted() const { return result.witness.has_value(); }

  const core::Program &source, &target;
  const Interface &interface;
  const RefinementOptions &options;
  Executors &executors;
  const Budget &budget;
  InputSearch search;
  ShapeFitter fitter;

  Judgement result;
  uint64_t stepLimit, steps = 0, mostSteps = 0;
  /// What the target may take beyond a multiple of the source's steps.
  uint64_t targetSteps = 10 * budget.leastSteps;
  unsigned runs = 0;
  /// Why an input left open whether the target is right.
  std::string doubt, limitDoubt;
  bool metRounding = false, needsFitting = false;
  /// Why the target last ruled out an input.
  const char *targetExclusion = "no input was tried";
  /// The first run of the source that was undefined, and that met a limit.
  std::optional<Stop> undefinedStop, limitStop;
  std::optional<Input> longInput, limitInput, witnessInput;
  std::optional<smt::Answer> answer;
};
} // namespace

void PairChecker::assume(const char *assumption) {
  if (!llvm::is_contained(result.assumptions, assumption))
    result.assumptions.emplace_back(assumption);
}

Stop PairChecker::runSource(const Input &input) {
  Stop end =
      executors.source.run(source, interface.slots, input,
                           runOptions(core::Reading::Tracked, stepLimit));
  ++runs;
  steps += end.steps;
  if (end.kind == Stop::OutOfSteps && !longInput)
    longInput = input;
  if (end.kind == Stop::Undefined || end.kind == Stop::Excluded)
    undefinedStop = undefinedStop.value_or(end);
  else if (end.kind != Stop::Returned && !limitStop)
    std::tie(limitStop, limitInput) = std::tie(end, input);
  return end;
}

/// Whether the source is defined on `input`.
bool PairChecker::tryInput(const Input &input) {
  Stop end = runSource(input);
  if (end.kind == Stop::Returned)
    compareOn(input, end);
  return end.kind == Stop::Returned;
}

/// Whether `marks` explain a difference, so that it is no finding.
bool PairChecker::excuse(core::Marks marks) {
  if (marks & core::Opaque)
    doubt = "a difference that depends on an uninterpreted op, or on the order "
            "of a parallel loop or of a reduction";
  metRounding |= (marks & core::Rounded) != 0;
  if (marks & core::LocalAddress)
    assume(
        "values that depend on the addresses of allocations are not compared");
  return marks;
}

Witness &PairChecker::accuse(const Input &input, Symptom symptom,
                             std::string reason) {
  witnessInput = input;
  result.symptom = symptom;
  result.reason = std::move(reason);
  result.witness.emplace().arguments = printArguments(input, interface);
  std::string surroundings =
      describeSurroundings(input, interface, executors.source.elementsRead());
  if (!surroundings.empty())
    result.reason += ", given " + surroundings;
  return *result.witness;
}

/// Poison refines unspecified bits, and spreads further than they do. So poison
/// in the target is wrong only if it still is when the source has it too.
bool PairChecker::isAllowedAsPoison(const Input &input, const Stop &sourceEnd,
                                    const Stop &targetEnd) {
  Stop end = executors.spare.run(
      source, interface.slots, input,
      runOptions(core::Reading::Poison, 2 * sourceEnd.steps + 64));
  bool isAllowed = end.kind != Stop::Returned ||
                   (targetEnd.kind == Stop::Returned &&
                    !core::compareTraces(
                         {source, executors.spare.trace(), end.control,
                          options.allowReassociation},
                         {target, executors.target.trace(), targetEnd.control})
                         .mismatch);
  if (isAllowed)
    assume("what depends on unspecified bits may be poison in the target");
  return isAllowed;
}

void PairChecker::compareOn(const Input &input, const Stop &sourceEnd) {
  mostSteps = std::max(mostSteps, sourceEnd.steps);
  Stop end = executors.target.run(
      target, interface.slots, input,
      runOptions(core::Reading::Garbage, 50 * sourceEnd.steps + targetSteps));
  steps += end.steps;
  if (end.kind == Stop::Excluded) {
    targetExclusion = end.reason;
    return;
  }
  search.defined.push_back(input);
  core::Observed expected{source, executors.source.trace(), sourceEnd.control,
                          options.allowReassociation};
  core::Observed actual{target, executors.target.trace(), end.control};

  if (end.kind == Stop::OutOfSteps || end.kind == Stop::GaveUp) {
    if (doubt.empty()) {
      doubt = limitDoubt = "the target alone meets " + describeStop(end);
      limitInput = input;
    }
    return;
  }
  if (end.kind != Stop::Returned) {
    if (end.usedPoison && isAllowedAsPoison(input, sourceEnd, end))
      return;
    core::Marks marks = core::excuseOf(sourceEnd.control, end.control);
    if (options.approximatesFloats)
      marks |= (sourceEnd.control | end.control) & core::Rounded;
    if (excuse(marks)) {
      if (marks & core::LocalAddress)
        doubt = "the target fails on a path that depends on an address";
      return;
    }
    bool isEndless = end.kind == Stop::Endless;
    Witness &witness =
        accuse(input, isEndless ? Symptom::Endless : Symptom::Undefined,
               isEndless ? "the target never ends"
                         : "the target has undefined behaviour");
    witness.expected = summarizeTrace(expected);
    witness.actual = isEndless ? "it never ends" : "undefined behaviour";
    witness.difference = describeStop(end);
    return;
  }

  core::TraceComparison comparison = compareTraces(expected, actual);
  if (comparison.leftUncompared)
    assume("what is poison or unspecified in the source is not compared");
  excuse(comparison.excuses);
  if (!comparison.mismatch) {
    result.inputs += !(comparison.excuses & (core::Rounded | core::Opaque));
    return;
  }
  const core::Mismatch &mismatch = *comparison.mismatch;
  if (mismatch.kind == core::Mismatch::Poison &&
      isAllowedAsPoison(input, sourceEnd, end)) {
    ++result.inputs;
    return;
  }

  Symptom symptom = Symptom::Events;
  bool isFloat = comparison.dependsOnRounding;
  if (mismatch.kind != core::Mismatch::Sequence) {
    const core::Trace::Entry &entry =
        expected.trace.entries[mismatch.sourceEntry];
    core::Label::Role role = source.labels[entry.label].role;
    isFloat |= entry.format != core::Format::Integer;
    symptom = mismatch.kind == core::Mismatch::Poison ? Symptom::Poison
              : role == core::Label::Size             ? Symptom::Shape
              : role == core::Label::Event            ? Symptom::Events
                                                      : Symptom::Value;
  }
  if (options.approximatesFloats && isFloat && symptom != Symptom::Shape) {
    doubt = "a float difference, after a pass that approximates";
    return;
  }
  const char *reason = symptom == Symptom::Poison ? "the target gives poison"
                       : symptom == Symptom::Shape
                           ? "the target gives another shape"
                       : symptom == Symptom::Events
                           ? "the target's prints or external calls differ"
                           : "the target gives another value";
  describeMismatch(expected, actual, mismatch, accuse(input, symptom, reason));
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
    return runs < maxRuns &&
           steps < (search.defined.size() < fewInputs ? budget.greatestTotal
                                                      : budget.usualTotal);
  };
  while (canRun() && !isRefuted() && search.defined.size() < wanted) {
    Input input = search.propose();
    // Once inputs are known to be defined, a fresh one is cheaper than a
    // repair.
    unsigned repairs =
        search.defined.empty() ? budget.repairs : budget.repairs / 4;
    Stop end = runSource(input);
    for (; end.kind != Stop::Returned && repairs && canRun() &&
           repair(input, end);
         --repairs)
      end = runSource(input);
    if (end.kind != Stop::Returned)
      continue;
    compareOn(input, end);
    stepLimit = std::max(budget.leastSteps, 16 * mostSteps);
  }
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

void PairChecker::prove() {
  if (!executors.prover)
    executors.prover.emplace();
  stepLimit = std::max(stepLimit, budget.firstSteps);
  std::vector<Input> known = search.defined;
  auto replay = [&](const Input &input) {
    return tryInput(input) && isRefuted();
  };
  answer =
      executors.prover->prove({source, target, interface.slots, known, replay,
                               options.effort == Effort::Thorough});
}

/// Tries plainer values in the witness, and keeps those that fail alike.
void PairChecker::simplifyWitness() {
  uint64_t stepsBefore = steps;
  stepLimit = std::max(budget.leastSteps, 2 * mostSteps);
  auto keeps = [&](const Input &candidate) {
    if (steps - stepsBefore > budget.usualTotal / 4)
      return false;
    Judgement before = std::exchange(result, {});
    std::optional<Input> inputBefore = witnessInput;
    if (tryInput(candidate) && isRefuted() && result.symptom == before.symptom)
      return true;
    result = std::move(before);
    witnessInput = std::move(inputBefore);
    return false;
  };
  unsigned slotsLeft = 32;
  for (auto [index, slot] : llvm::enumerate(interface.slots)) {
    llvm::APInt value = witnessInput->element(slot, index, 0);
    bool isLayout = slot.kind == core::InputSlot::Layout;
    if (slot.kind == core::InputSlot::Elements || slot.limit ||
        slot.format != core::Format::Integer ||
        (isLayout ? value.isZero() : value.isSignedIntN(4)) || slotsLeft == 0)
      continue;
    --slotsLeft;
    for (int64_t plain : {0, 1, 2, 3, 5, -1}) {
      Input candidate = *witnessInput;
      candidate.set(index, llvm::APInt(64, plain).sextOrTrunc(slot.width));
      if ((plain < 0 && slot.kind != core::InputSlot::Scalar) ||
          keeps(candidate) || isLayout)
        break;
    }
  }
}

Judgement PairChecker::conclude() {
  if (doubt != limitDoubt || (doubt.empty() && !search.defined.empty()))
    limitInput.reset();
  executors.telling = std::move(isRefuted() ? witnessInput : limitInput);
  bool isProved = answer && (answer->kind == smt::Answer::Proved ||
                             answer->kind == smt::Answer::Bounded);
  if (isRefuted()) {
    result.verdict = Verdict::Miscompile;
    result.assumptions.clear();
  } else if (search.defined.empty()) {
    result.verdict = limitStop || !undefinedStop ? Verdict::Inconclusive
                                                 : Verdict::Undefined;
    result.reason = limitStop ? "the source meets " + describeStop(*limitStop)
                    : undefinedStop
                        ? describeStop(*undefinedStop)
                        : std::string("in the target, ") + targetExclusion;
    if (limitStop && limitStop->kind == Stop::Endless)
      result.reason = "the source never ends";
  } else if (!doubt.empty()) {
    result.verdict = Verdict::Inconclusive;
    result.reason = doubt;
  } else if (isProved) {
    bool isBounded = answer->kind == smt::Answer::Bounded;
    result.verdict = isBounded ? Verdict::Bounded : Verdict::Proved;
    result.bounds = isBounded ? answer->detail : "";
    for (const std::string &assumption : answer->assumptions)
      assume(assumption.c_str());
  } else if (result.inputs == 0) {
    result.verdict = Verdict::Inconclusive;
    result.reason =
        metRounding
            ? "floats may be reordered, and they round on every input tried"
            : "no input gave results that can be compared";
  } else {
    result.verdict = Verdict::Tested;
    if (answer)
      result.reason = "the solver gave up: " + answer->detail;
  }
  if (isJudged(result.verdict) &&
      (source.hasLooseFloats ||
       (options.allowReassociation && target.hasLooseFloats)))
    assume(
        "floats that may be reordered are compared only where nothing rounds, "
        "and without the sign of zero");
  if (isJudged(result.verdict) || isRefuted())
    llvm::append_range(result.assumptions, interface.assumptions);
  return std::move(result);
}

Judgement PairChecker::judge(const Input *given) {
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
    if (isRefuted())
      return conclude();
    stepLimit = budget.firstSteps;
  }
  explore(options.useSolver ? budget.inputsFirst : budget.inputsInAll);
  if (search.defined.empty())
    findDefinedInput();
  if (options.useSolver && !isRefuted() && doubt.empty() &&
      !search.defined.empty()) {
    prove();
    if (answer->kind == smt::Answer::Unknown)
      explore(budget.inputsInAll);
  }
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
