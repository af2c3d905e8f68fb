// Judges a pair with callers and external functions that are not plain: by
// running scenarios, and by leaving their quirks open in a proof.

#include "oracles/ir/Random.h"
#include "oracles/refinement/pair/PairChecker.h"
#include "oracles/refinement/text/ValueText.h"

#include "llvm/ADT/StringExtras.h"

using namespace assay;
using core::InputSlot;
using Quirks = std::vector<std::optional<int64_t>>;

bool PairChecker::isPlain(const Input &input) const {
  for (auto [slot, listed] : llvm::zip(interface.slots, input.listed))
    if (slot.isQuirk() &&
        !llvm::all_of(listed, std::mem_fn(&llvm::APInt::isZero)))
      return false;
  return true;
}

static core::Input withScenario(core::Input input, const Scenario &scenario,
                                llvm::ArrayRef<InputSlot> slots) {
  input.listed.resize(slots.size());
  for (auto [slot, value, first, count] : scenario.settings) {
    auto &elements = input.listed[slot];
    unsigned width = slots[slot].width;
    if (elements.size() < first + count)
      elements.resize(first + count, llvm::APInt::getZero(width));
    std::fill_n(elements.begin() + first, count, llvm::APInt(width, value));
  }
  return input;
}

/// The greatest alignment that a function asks for, or could see.
static uint64_t alignmentThatMatters(const core::Program &program) {
  uint64_t most = 1;
  for (const core::Function &function :
       llvm::drop_begin(program.functions, core::Program::entry + 1))
    for (const core::Instruction &instruction : function.code) {
      if (instruction.op == core::Op::Address)
        return UINT64_MAX;
      if (instruction.op == core::Op::Load || instruction.op == core::Op::Store)
        most = std::max(most, instruction.imm);
    }
  return most;
}

/// All but those that move a memref where no program could tell.
std::vector<const Scenario *> PairChecker::usefulScenarios() const {
  std::vector<const Scenario *> useful;
  // A pointer's offset matters beyond its alignment.
  uint64_t alignment = interface.bounds.empty() ? 0 : UINT64_MAX;
  for (const Scenario &scenario : interface.scenarios) {
    const Scenario::Setting &setting = scenario.settings.front();
    bool isOffset =
        interface.slots[setting.slot].kind == InputSlot::FixedQuirk &&
        interface.needs.at(setting.slot) == Need::UnusualPointer;
    if (isOffset && !alignment)
      alignment =
          std::max(alignmentThatMatters(source), alignmentThatMatters(target));
    if (!isOffset || setting.value < alignment)
      useful.push_back(&scenario);
  }
  return useful;
}

void PairChecker::tryScenarios(const Input &base) {
  uint64_t last = steps + thoroughBudget.scenarioSteps / 8;
  for (const Scenario *scenario : usefulScenarios())
    if (!isRefuted() && steps < last)
      tryInput(withScenario(base, *scenario, interface.slots));
}

void PairChecker::exploreScenarios() {
  // The needs take turns, so that a short budget meets each.
  std::array<std::vector<const Scenario *>, numNeeds> byNeed;
  std::vector<const Scenario *> all = usefulScenarios();
  for (const Scenario *scenario : all)
    byNeed[static_cast<unsigned>(
               interface.needs.at(scenario->settings.front().slot))]
        .push_back(scenario);
  std::vector<llvm::ArrayRef<const Scenario *>> groups;
  for (const auto &group : byNeed)
    if (!group.empty())
      groups.emplace_back(group);
  if (groups.empty())
    return;

  bool isThorough =
      options.effort == Effort::Thorough || options.callers == Callers::All;
  const InputBudget &allowed = isThorough ? thoroughBudget : budget;
  uint64_t state = core::mixSeeds(options.seed, steps),
           last = steps + allowed.scenarioSteps;
  auto below = [&](uint64_t count) { return core::nextRandom(state) % count; };
  size_t runsPerScenario = options.effort == Effort::Thorough ? 12
                           : isThorough                       ? 3
                                                              : 2;
  size_t count =
      std::min<size_t>(allowed.scenarioRuns, runsPerScenario * all.size());
  if (interface.privateState == PrivateState::Reached)
    count = std::max<size_t>(count, 64);
  stepLimit = std::max(budget.leastSteps, 16 * mostSteps);
  std::vector<size_t> taken(groups.size());
  size_t turn = isThorough ? 0 : below(groups.size());
  for (; count > 0 && !isRefuted() && steps < last; --count, ++turn) {
    // Once all have had a run, large groups get more.
    size_t which = turn % groups.size();
    for (size_t other = 0; other < groups.size(); ++other)
      if (taken[other] / groups[other].size() <
          taken[which] / groups[which].size())
        which = other;
    llvm::ArrayRef<const Scenario *> group = groups[which];
    size_t round = taken[which] / group.size();
    size_t number =
        isThorough ? taken[which] % group.size() : below(group.size());
    ++taken[which];
    Input input = search.defined.empty() ? search.propose()
                  : isThorough && round < 2
                      ? search.defined[round % search.defined.size()]
                      : search.defined[below(search.defined.size())];
    // A call that never returns may spare the source its undefined behaviour.
    if (!undefinedInputs.empty() && round % 3 == 2 &&
        interface.needs.at(group[0]->settings[0].slot) == Need::ExternalEffects)
      input = undefinedInputs[below(undefinedInputs.size())];
    input = withScenario(std::move(input), *group[number], interface.slots);
    // Some faults need two quirks at once.
    if (round > 3 && below(2))
      input = withScenario(std::move(input), *all[below(all.size())],
                           interface.slots);
    tryInput(input);
  }
}

/// Zero for the quirks from the kind `firstFixed` on; the others stay open.
static Quirks quirksFixedFrom(InputSlot::Kind firstFixed,
                              llvm::ArrayRef<InputSlot> slots) {
  Quirks quirks(slots.size());
  for (auto [value, slot] : llvm::zip(quirks, slots))
    if (slot.kind >= firstFixed)
      value = 0;
  return quirks;
}

smt::Answer PairChecker::askSolver(Quirks quirks, unsigned shares) {
  // The solver knows of no freedom but regrouping.
  if (roundsOtherwise && !(source.grantedFreedoms & core::Reassociate))
    return {smt::Answer::Unknown, "the floats differ within their bounds"};
  announce("asking the solver");
  if (!executors.prover)
    executors.prover.emplace();
  stepLimit = std::max(stepLimit, budget.firstSteps);
  std::vector<Input> known = search.defined;
  auto replay = [&](const Input &input) {
    return tryInput(input) && isRefuted();
  };
  auto refute = [&](const Input &input, const core::Trace *trace) {
    Stop end = runSource(input);
    Witness &witness =
        accuse(input, trace ? Symptom::Value : Symptom::Undefined,
               trace ? "the target gives another value"
                     : "the target has undefined behaviour");
    witness.expected =
        end.kind == Stop::Returned
            ? summarizeTrace({source, executors.source.trace(), 0})
            : "unspecified";
    witness.actual =
        trace ? summarizeTrace({target, *trace, 0}) : "undefined behaviour";
    witness.difference =
        "no choice of the source's unspecified values gives that";
  };
  return executors.prover->prove(
      {.source = source,
       .target = target,
       .slots = interface.slots,
       .definedInputs = known,
       .replay = replay,
       .thorough = options.effort == Effort::Thorough,
       .allowsReassociation = options.allowReassociation,
       .approximates = !interface.approximated.empty(),
       .refute = refute,
       .quirks = std::move(quirks),
       .needsWitness = shares == 1,
       .shares = shares});
}

static constexpr const char *plainCaller =
    "a plain caller: no poison, aliasing or read-only memory, globals with "
    "their first values, and external calls that return";

static bool isProof(const smt::Answer &answer) {
  return answer.kind == smt::Answer::Proved ||
         answer.kind == smt::Answer::Bounded;
}

/// Proves the scenarios that no open quirk stands for, as long as it is cheap.
void PairChecker::proveFixedScenarios(std::vector<std::string> &bounds) {
  constexpr unsigned maxProofs = 12, shares = 64;
  unsigned proofs = 0;
  bool hasOverlaps = false, hasOffsets = false;
  // The solver would cover only small sizes.
  bool goesOn = options.effort == Effort::Thorough &&
                !(forAllSizes && isProof(*forAllSizes));
  for (const Scenario *scenario : usefulScenarios()) {
    unsigned slot = scenario->settings.front().slot;
    if (interface.slots[slot].kind != InputSlot::FixedQuirk)
      continue;
    bool overlaps = interface.needs.at(slot) == Need::Aliasing;
    (overlaps ? hasOverlaps : hasOffsets) = true;
    if (!goesOn || !overlaps)
      continue;
    Quirks quirks = quirksFixedFrom(InputSlot::Quirk, interface.slots);
    for (const Scenario::Setting &setting : scenario->settings)
      quirks[setting.slot] = static_cast<int64_t>(setting.value);
    goesOn =
        isProof(askSolver(std::move(quirks), shares)) && ++proofs < maxProofs;
  }
  if (hasOverlaps)
    bounds.push_back(
        "arguments that are distinct" +
        (proofs ? ", or overlap in one of " + std::to_string(proofs) + " ways"
                : ""));
  if (hasOffsets)
    bounds.emplace_back("arguments that are aligned to a page");
}

void PairChecker::addBounds(std::vector<std::string> bounds) {
  if (!interface.hasQuirks)
    bounds = {plainCaller};
  if (isProof(*answer) && !bounds.empty()) {
    if (!answer->detail.empty())
      bounds.insert(bounds.begin(), answer->detail);
    answer->kind = smt::Answer::Bounded;
    answer->detail = llvm::join(bounds, "; ");
  }
}

/// Proves a program that takes long to interpret, without running it.
bool PairChecker::proveLargeProgram() {
  if (!proveForAllSizes(
          quirksFixedFrom(InputSlot::FixedQuirk, interface.slots)) ||
      !forAllSizes->hasDefinedInput)
    return false;
  prove();
  return true;
}

std::optional<PairChecker::Refutation> PairChecker::prove() {
  std::vector<std::string> bounds = interface.bounds;
  Quirks open = quirksFixedFrom(InputSlot::FixedQuirk, interface.slots);
  Quirks plain = quirksFixedFrom(InputSlot::Quirk, interface.slots);
  if ((forAllSizes || hasOpenLoops(source)) && proveForAllSizes(open))
    answer = *forAllSizes;
  else if (!isRefuted())
    answer = askSolver(open, 1);
  // The solver is the quicker on small static programs, but may have had to
  // bound the target's loops, or to give up.
  if (!isRefuted() && (!isProof(*answer) || answer->boundsSizes) &&
      (mostSteps > budget.leastSteps || hasOpenLoops(target)) &&
      proveForAllSizes(open))
    answer = *forAllSizes;
  if (!answer)
    return std::nullopt;
  coversAllSizes = isProof(*answer) && !answer->boundsSizes;
  if (isProof(*answer))
    proveFixedScenarios(bounds);

  std::optional<Refutation> quirky;
  if (isRefuted())
    dropQuirks();
  if (isRefuted() && !isPlain(*witnessInput))
    quirky = {std::exchange(result, {}),
              *std::exchange(witnessInput, std::nullopt)};
  if (!isRefuted() && !isProof(*answer) && open != plain) {
    answer = askSolver(plain, 1);
    bounds = {plainCaller};
  }
  addBounds(std::move(bounds));
  return quirky;
}
