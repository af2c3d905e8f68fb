// Compares the programs on one input where either may run in several ways. The
// target runs in each of a few, and each run must lie within the source's
// enclosures. Those are dear, so they wait until a difference calls for them.

#include "oracles/refinement/pair/PairChecker.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace assay;

/// Runs the source as `encloses` and `variant` now say. False unless it ends as
/// it did before.
bool PairChecker::rerunSource(const Input &input, Stop &end) {
  end = executors.source.run(
      source, interface.slots, input,
      runOptions(core::Reading::Tracked, 2 * end.steps + budget.leastSteps));
  steps += end.steps + end.extraSteps;
  return end.kind == Stop::Returned;
}

void PairChecker::compareOn(const Input &input, const Stop &sourceEnd) {
  bool mayVary = target.statedFreedoms & ~source.commonFreedoms();
  // A source that leaves its own order open keeps pace with the target.
  bool follows = sourceEnd.showsOrder && sourceEnd.control & core::Opaque;
  mostSteps = std::max(mostSteps, sourceEnd.steps);
  Stop expected = sourceEnd;
  unsigned inputs = result.inputs;
  bool agrees = true, isDecided = true;
  auto compareVariant = [&] {
    if (variant && follows && !rerunSource(input, expected))
      return false;
    Stop actual = runTarget(input, expected);
    if (actual.kind == Stop::Excluded)
      return false;
    mayVary |= actual.showsOrder;
    if (!variant)
      (expected.hasHalted() || !isPlain(input) ? unusual : search.defined)
          .push_back(input);
    auto compare = [&] {
      undecided.clear();
      result.inputs = inputs;
      compareRuns(input, expected, actual);
    };
    compare();
    if (!undecided.empty() && !std::exchange(encloses, true)) {
      roundsOtherwise |= !variant;
      llvm::SaveAndRestore ofTarget(variant, follows ? variant : 0);
      if (rerunSource(input, expected))
        compare();
    }
    agrees &= result.inputs > inputs;
    isDecided &= undecided.empty();
    if (firstUndecided.empty())
      firstUndecided = undecided;
    return !isRefuted();
  };
  while (compareVariant() && mayVary && variant < core::RunOptions::variants)
    ++variant;
  result.inputs = agrees ? result.inputs : inputs;
  undecidedInputs += !isDecided;
  encloses = false;
  variant = 0;
}

/// Extreme inputs often leave a value open. If most do, the rest may be those
/// on which any two programs agree, such as all zeros.
bool PairChecker::leftTooMuchUndecided() const {
  return undecidedInputs > 3 * result.inputs;
}

void PairChecker::stateFloatBounds() {
  if (source.grantedFreedoms & ~core::Approximate ||
      (options.allowReassociation && target.hasLooseFloats))
    assume("floats that may be regrouped or fused are compared within the "
           "bound of their rounding errors, and a regrouped sum without the "
           "sign of zero");
  if (source.grantedFreedoms & core::Approximate)
    assume("an approximated op may be off by 2^-10 in f32 and 2^-21 in f64, "
           "and by more on extreme operands");
  if (undecidedInputs && result.verdict == Verdict::Tested)
    assume(("a difference in " + firstUndecided +
            " is not judged on inputs where the source's floats leave it open")
               .c_str());
}
