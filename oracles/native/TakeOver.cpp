#include "oracles/native/TakeOver.h"

#include "oracles/native/Audit.h"
#include "oracles/polyhedral/Prover.h"
#include "oracles/refinement/pair/PairCheck.h"
#include "oracles/refinement/text/Arguments.h"
#include "oracles/refinement/text/ValueText.h"

#include "llvm/ADT/StringExtras.h"

using namespace assay;

static Judgement replayOn(const JudgedPair &pair, const core::Input &input) {
  return replayPair(pair.source.translator.program,
                    pair.target.translator.program,
                    pair.source.translator.interface, input, replaySteps,
                    pair.options, pair.executors);
}

/// The ways in which two native runs of a pair differ or not.
static core::TraceComparison compareNativeRuns(const JudgedPair &pair,
                                               const NativeRun &source,
                                               const NativeRun &target) {
  bool isLoose = pair.source.translator.program.hasLooseFloats ||
                 pair.options.allowReassociation || source.isApproximate ||
                 target.isApproximate;
  core::Marks marks = isLoose ? core::Loose : 0;
  core::Observed expected =
      source.observed(source.hasRounded || target.hasRounded ? marks : 0);
  expected.mayReassociate = isLoose;
  return compareTraces(expected, target.observed(marks));
}

/// Whether the runs differ by more than rounding is likely to explain. That
/// only decides whether enclosures, which are dear, are asked.
static bool differGrossly(const core::Trace &source,
                          const core::Trace &target) {
  if (source.entries.size() != target.entries.size())
    return true;
  for (auto [own, theirs] : llvm::zip(source.entries, target.entries)) {
    if (own.count != theirs.count || own.width != theirs.width)
      return true;
    if (source.isPlainlyRefined(own, target, theirs))
      continue;
    const core::HostFloat &host = core::HostFloat::of(own.format);
    if (!host.fits)
      return true;
    double scale = 0, error = 0;
    for (uint64_t index = 0; index < own.count; ++index) {
      double x = host.read(source.element(own, index).bits.getZExtValue());
      double y = host.read(target.element(theirs, index).bits.getZExtValue());
      if (std::isfinite(x) != std::isfinite(y))
        return true;
      if (std::isfinite(x)) {
        scale = std::max(scale, std::fabs(x));
        error = std::max(error, std::fabs(x - y));
      }
    }
    if (error > 256 * host.roundoff * scale)
      return true;
  }
  return false;
}

/// Natively, undefined behaviour of the source cannot be seen. So a difference
/// is a finding only once the meaning of the ops has borne it out.
static void replayDifference(const JudgedPair &pair, const core::Input &input,
                             const std::string &difference,
                             Judgement &judgement) {
  Judgement replayed = replayOn(pair, input);
  if (replayed.verdict == Verdict::Miscompile) {
    judgement = std::move(replayed);
    judgement.native = {NativeOpinion::Confirmed, difference};
    return;
  }
  judgement.reason +=
      "\nnatively, source and target differ: " + difference +
      "\nthe interpreter does not bear that out: " +
      (replayed.reason.empty() ? "it allows the difference" : replayed.reason);
}

/// Whether the element at which the runs differ does so by the meaning of the
/// ops too. That rules out the lowering as its cause, at a small part of the
/// interpreter's cost.
static bool accuseByElement(const JudgedPair &pair, const core::Input &input,
                            const NativeRun &expected, const NativeRun &actual,
                            const core::Mismatch &mismatch,
                            Judgement &judgement) {
  if (mismatch.kind != core::Mismatch::Value)
    return false;
  const core::Program &source = pair.source.translator.program;
  const Interface &interface = pair.source.translator.interface;
  const core::Label &label =
      expected.program
          .labels[expected.trace.entries[mismatch.sourceEntry].label];
  bool isExact = !expected.hasRounded && !actual.hasRounded &&
                 !(source.grantedFreedoms & core::Approximate);
  if (!poly::confirmDifference({.source = source,
                                .target = pair.target.translator.program,
                                .slots = interface.slots},
                               input, label.name, mismatch.element, isExact))
    return false;
  judgement = {.verdict = Verdict::Miscompile,
               .reason = "the target gives another value",
               .symptom = Symptom::Value};
  Witness &witness = judgement.witness.emplace();
  witness.arguments = printArguments(input, interface);
  describeMismatch(expected.observed(), actual.observed(), mismatch, witness);
  if (std::string extent =
          describeExtent(expected.observed(), actual.observed(), mismatch);
      !extent.empty())
    judgement.reason += "\n" + extent;
  judgement.native = {NativeOpinion::Confirmed, witness.difference};
  return true;
}

void assay::takeOver(const JudgedPair &pair, Judgement &judgement,
                     Limits limits) {
  const Interface &interface = pair.source.translator.interface;
  NativeFunction source(pair.source, limits, /*optimizes=*/true),
      target(pair.target, limits, /*optimizes=*/true);
  // Other sizes and indices are apt to be undefined, which would go unseen. So
  // only the contents of buffers vary.
  core::Input input = *pair.executors.telling;
  bool hasBuffers =
      llvm::any_of(interface.slots, [](const core::InputSlot &slot) {
        return slot.kind == core::InputSlot::Elements;
      });
  for (auto [index, slot] : llvm::enumerate(interface.slots))
    if (slot.kind != core::InputSlot::Elements)
      input.set(index, input.element(slot, index, 0));
  // Small whole numbers keep float sums exact.
  constexpr core::Filling fillings[] = {core::Filling::Small,
                                        core::Filling::Random};
  llvm::ArrayRef<core::Filling> others = llvm::ArrayRef(fillings).drop_front(
      input.filling == core::Filling::Small);
  if (!hasBuffers)
    others = {};

  unsigned agreed = 0;
  for (unsigned round = 0; round <= others.size(); ++round) {
    if (round > 0) {
      input.filling = others[round - 1];
      ++input.seed;
    }
    noteActivity("running natively, after " + llvm::Twine(agreed) +
                 " inputs without a difference");
    NativeRun expected = source.run(input);
    if (expected.kind == NativeRun::Crashed && round > 0)
      continue;
    if (expected.kind != NativeRun::Returned) {
      if (agreed > 0)
        break;
      judgement.reason += "\nnatively, the source: " + expected.reason;
      return;
    }
    NativeRun actual = target.run(input);
    if (actual.kind == NativeRun::Crashed)
      return replayDifference(pair, input, "the target ends: " + actual.reason,
                              judgement);
    if (actual.kind != NativeRun::Returned) {
      judgement.reason += "\nnatively, the target: " + actual.reason;
      return;
    }
    core::TraceComparison comparison =
        compareNativeRuns(pair, expected, actual);
    if (comparison.mismatch && accuseByElement(pair, input, expected, actual,
                                               *comparison.mismatch, judgement))
      return;
    if (comparison.mismatch)
      return replayDifference(pair, input,
                              describeDifference(expected.observed(),
                                                 actual.observed(),
                                                 *comparison.mismatch),
                              judgement);
    bool isOpen = comparison.excuses;
    bool isLast = round == others.size();
    if (isOpen && ((isLast && agreed == 0) ||
                   differGrossly(expected.trace, actual.trace))) {
      Judgement replayed = replayOn(pair, input);
      if (replayed.verdict == Verdict::Miscompile) {
        replayed.native = {NativeOpinion::Confirmed,
                           replayed.witness->difference};
        judgement = std::move(replayed);
        return;
      }
      if (replayed.verdict != Verdict::Tested) {
        judgement.reason += "\nnatively they differ, and " + replayed.reason;
        return;
      }
      isOpen = false;
    }
    agreed += !isOpen;
  }
  if (agreed == 0) {
    judgement.reason += "\nnatively, they differ only where floats round";
    return;
  }
  judgement.verdict = Verdict::Tested;
  judgement.inputs += agreed;
  judgement.reason = "run natively, since " + judgement.reason;
  judgement.assumptions.emplace_back(
      "MLIR's lowering keeps the meaning of both sides, and neither has "
      "undefined behaviour or poison that a native run does not show");
  llvm::append_range(judgement.assumptions, interface.assumptions);
}

void assay::tryLargeSizes(const JudgedPair &pair, Judgement &judgement,
                          Limits limits) {
  core::Input input = *pair.executors.large;
  pair.executors.telling = input;
  Judgement large{.verdict = Verdict::Inconclusive};
  takeOver(pair, large, limits);
  if (large.verdict == Verdict::Miscompile) {
    judgement = std::move(large);
    return;
  }
  std::vector<std::string> sizes;
  for (auto [number, slot] :
       llvm::enumerate(pair.source.translator.interface.slots))
    if (slot.isIndex && slot.kind != core::InputSlot::Elements)
      sizes.push_back(
          llvm::toString(input.element(slot, number, 0), 10, /*Signed=*/true));
  judgement.reason += (large.verdict == Verdict::Tested
                           ? "\nnative runs agree on the sizes "
                           : "\nnative runs decide nothing on the sizes ") +
                      llvm::join(sizes, ", ") +
                      (large.verdict == Verdict::Tested ? "" : large.reason);
}
