// Asks the polyhedral prover, and tests large sizes where it has no proof.

#include "oracles/refinement/pair/PairChecker.h"

#include "llvm/Support/SaveAndRestore.h"

#include <ranges>
#include <set>

using namespace assay;
using core::Op;
using Stop = core::Outcome;

/// Calls `visit` for each statement, with the constants of its function.
template <typename Visit>
static void forEachStatement(const core::Program &program, Visit visit) {
  for (const core::Function &function :
       llvm::drop_begin(program.functions, core::Program::entry + 1)) {
    llvm::SmallDenseMap<core::Reg, uint64_t> constants;
    for (const auto &[reg, value] : function.constants)
      constants[reg] = value.getLimitedValue();
    for (const core::Statement &statement : function.body)
      visit(statement, constants);
  }
}

/// Whether the trip count of a counted loop, or a size, is left to the run.
bool PairChecker::hasOpenLoops(const core::Program &program) const {
  bool isOpen = llvm::any_of(interface.slots, [](const core::InputSlot &slot) {
    return slot.kind == core::InputSlot::Size;
  });
  forEachStatement(
      program, [&](const core::Statement &in, const auto &constants) {
        isOpen |= in.op == Op::Loop &&
                  !(constants.contains(in.a) && constants.contains(in.b) &&
                    constants.contains(in.c));
      });
  return isOpen;
}

bool PairChecker::isTooLargeToRun() {
  Input input{.filling = core::Filling::Small};
  for (auto [number, slot] : llvm::enumerate(interface.slots))
    if (slot.kind == core::InputSlot::Size ||
        (slot.kind == core::InputSlot::Scalar && slot.isIndex))
      input.set(number, core::wholeNumber(slot, 2));
  core::RunOptions brief =
      runOptions(core::Reading::Tracked, 4 * budget.leastSteps);
  brief.byteLimit = brief.stepLimit;
  Stop end = executors.source.run(source, interface.slots, input, brief);
  return end.kind == Stop::OutOfSteps || end.kind == Stop::GaveUp;
}

/// What a large input leaves open does not weaken the verdict.
Stop PairChecker::tryToRefute(const Input &input, uint64_t limit) {
  llvm::SaveAndRestore allowed(stepLimit, limit);
  llvm::SaveAndRestore unchanged(doubt);
  size_t known = search.defined.size();
  Stop end = runSource(input);
  if (end.kind == Stop::Returned)
    compareOn(input, end);
  if (end.kind == Stop::OutOfSteps && !executors.large && forAllSizes &&
      forAllSizes->isSourceTame)
    executors.large = input;
  search.defined.resize(known);
  return end;
}

bool PairChecker::proveForAllSizes(Quirks quirks) {
  if (forAllSizes)
    return forAllSizes->kind != smt::Answer::Unknown;
  announce("proving for all sizes");
  forAllSizes = poly::prove({.source = source,
                             .target = target,
                             .slots = interface.slots,
                             .thorough = options.effort == Effort::Thorough,
                             .allowsReassociation = options.allowReassociation,
                             .quirks = std::move(quirks)});
  if (forAllSizes->kind != smt::Answer::Unknown)
    return true;
  // Without a parameter, the suspect is any input.
  if (std::optional<Input> input = forAllSizes->suspect;
      input && !input->listed.empty())
    for (core::Filling filling :
         {core::Filling::Distinct, core::Filling::Random}) {
      input->filling = filling;
      if (isRefuted() ||
          tryToRefute(*input, budget.greatestTotal).kind == Stop::OutOfSteps)
        break;
    }
  return false;
}

/// The sizes at which the target's tiles get a second and a third turn, and at
/// which its own narrow numbers overflow.
static std::set<int64_t> tellingSizes(const core::Program &source,
                                      const core::Program &target) {
  auto limitsOf = [](const core::Program &program) {
    constexpr uint64_t leastTile = 4, most = 1 << 24;
    std::set<int64_t> sizes;
    forEachStatement(program, [&](const core::Statement &in,
                                  const auto &constants) {
      uint64_t tile = in.op == Op::Loop   ? constants.lookup(in.c)
                      : in.op == Op::SMin ? std::max(constants.lookup(in.a),
                                                     constants.lookup(in.b))
                                          : 0;
      if (tile >= leastTile && tile <= most / 4)
        sizes.insert({static_cast<int64_t>(tile + 1),
                      static_cast<int64_t>(2 * tile + 1)});
      unsigned bits =
          in.op == Op::SIToF || in.op == Op::UIToF
              ? llvm::APFloat::semanticsPrecision(core::semanticsOf(in.format))
          : in.op == Op::Add || in.op == Op::Extract ? in.width
                                                     : 0;
      if (bits >= 8 && bits <= llvm::Log2_64(most))
        sizes.insert(
            {(int64_t{1} << (bits + 1) / 2) - 1, (int64_t{1} << bits) + 3});
    });
    return sizes;
  };
  std::set<int64_t> sizes = limitsOf(target);
  for (int64_t size : limitsOf(source))
    sizes.erase(size);
  return sizes;
}

/// A fault may need the second tile in several dimensions at once.
void PairChecker::stretchTogether() {
  constexpr unsigned maxRepairs = 8, maxSizes = 12;
  uint64_t last = steps + 2 * budget.greatestTotal;
  std::set<int64_t> sizes = tellingSizes(source, target);
  for (int64_t size : llvm::to_vector(sizes) | std::views::take(maxSizes)) {
    std::optional<Input> input = search.stretchedTogether(size);
    if (!input || isRefuted() || steps >= last)
      return;
    fitter.fit(*input);
    Stop end = tryToRefute(*input, (last - steps) / 2);
    for (unsigned repairs = 0;
         end.kind == Stop::Undefined && repairs < maxRepairs && steps < last &&
         search.repair(*input, end);
         ++repairs)
      end = tryToRefute(*input, (last - steps) / 2);
    if (end.kind == Stop::OutOfSteps || end.kind == Stop::GaveUp)
      return;
    if (end.kind == Stop::Returned)
      largestTogether = size;
  }
}

/// Whether the source is so large that the interpreter need not try. If it has
/// no dynamic size and is known to be defined, a fault of the target's is one
/// on every input.
bool PairChecker::leaveToNativeCode() {
  Input input =
      forAllSizes->suspect.value_or(Input{.filling = core::Filling::Distinct});
  if (!forAllSizes->isSourceTame || !input.listed.empty() ||
      hasOpenLoops(source))
    return false;
  bool hasFault = !forAllSizes->targetFault.empty();
  if (options.native == NativeUse::Off && !hasFault)
    return false;
  input.filling = core::Filling::Small;
  if (Stop::Kind end = runSource(input).kind;
      end != Stop::OutOfSteps && end != Stop::GaveUp)
    return false;
  executors.skippedSource = true;
  if (hasFault) {
    Witness &witness =
        accuse(input, Symptom::Undefined, "the target has undefined behaviour");
    witness.expected = "a defined run";
    witness.actual = "undefined behaviour";
    witness.difference = forAllSizes->targetFault;
  }
  return true;
}

void PairChecker::explainSizes() {
  auto add = [&](const std::string &line) {
    result.reason += (result.reason.empty() ? "" : "\n") + line;
  };
  if (!forAllSizes || forAllSizes->kind != smt::Answer::Unknown ||
      coversAllSizes)
    return;
  add("a proof for all sizes stopped at this: " + forAllSizes->detail);
  if (largestTogether)
    add("the sizes and trip counts were tested up to " +
        std::to_string(largestTogether) + " together");
}
