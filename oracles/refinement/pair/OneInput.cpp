// Runs both programs on one input, and says whether they part.

#include "oracles/refinement/pair/PairChecker.h"
#include "oracles/refinement/text/Arguments.h"
#include "oracles/refinement/text/ValueText.h"

#include "llvm/Support/FormatVariadic.h"

using namespace assay;
using Stop = core::Outcome;

std::string assay::describeStop(const Stop &outcome) {
  std::string text = outcome.reason;
  mlir::Operation *op = opAt(outcome.origin);
  if (outcome.operands)
    text += llvm::formatv(" ({0} against {1})", outcome.operands->first,
                          outcome.operands->second);
  if (!op)
    return text;
  std::string place = describeLocation(op);
  return text + " in " + op->getName().getStringRef().str() +
         (place.empty() ? "" : " at " + place);
}

Stop PairChecker::runSource(const Input &input) {
  announce("interpreting");
  Stop end =
      executors.source.run(source, interface.slots, input,
                           runOptions(core::Reading::Tracked, stepLimit));
  ++runs;
  steps += end.steps;
  if (end.kind == Stop::OutOfSteps && !longInput)
    longInput = input;
  constexpr size_t mostUndefined = 8;
  if (end.kind == Stop::Undefined && interface.callsOutside &&
      undefinedInputs.size() < mostUndefined && isPlain(input))
    undefinedInputs.push_back(input);
  // Only the solver can follow each way that the source may take.
  if (end.kind == Stop::Excluded && end.control & core::Frozen)
    unusual.push_back(input);
  if (end.kind == Stop::OutOfSteps && endlessTries++ < budget.endlessTries)
    compareEndless(input);
  if (end.kind == Stop::Undefined || end.kind == Stop::Excluded)
    undefinedStop = undefinedStop.value_or(end);
  else if (end.kind == Stop::GaveUp && !search.isModest(input))
    absurdStop = absurdStop.value_or(end);
  else if (end.kind != Stop::Returned && !limitStop)
    std::tie(limitStop, limitInput) = std::tie(end, input);
  return end;
}

/// Whether the source is defined on `input`.
bool PairChecker::tryInput(const Input &input) {
  Stop end = runSource(input);
  if (end.kind == Stop::Returned)
    compareOn(input, end);
  return end.kind == Stop::Returned || isRefuted();
}

/// Whether `marks` explain a difference, so that it is no finding.
bool PairChecker::excuse(core::Marks marks) {
  if (marks & core::Opaque)
    doubt = "a difference that depends on an uninterpreted op, or on the order "
            "of a parallel loop or another open choice";
  if (marks & core::Loose && undecided.empty())
    undecided = "the path taken";
  if (marks & core::LocalAddress)
    doubt = "a difference that depends on the address of an allocation";
  return marks;
}

Witness &PairChecker::accuse(const Input &input, Symptom symptom,
                             std::string reason) {
  witnessInput = input;
  executors.targetOverflows = false;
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
  if (source.hasUndef)
    return false;
  Stop end = executors.spare.run(
      source, interface.slots, input,
      runOptions(core::Reading::Poison, 2 * sourceEnd.steps + 64));
  bool isAllowed = end.kind != Stop::Returned ||
                   (targetEnd.kind == Stop::Returned &&
                    !core::compareTraces(
                         observedSource(executors.spare, end),
                         {target, executors.target.trace(), targetEnd.control})
                         .mismatch);
  if (isAllowed)
    assume("what depends on unspecified bits may be poison in the target");
  return isAllowed;
}

/// Whether the last run of the source has read one.
bool PairChecker::hasHugeIndex(const Input &input) const {
  for (auto [number, slot, count] :
       llvm::enumerate(interface.slots, executors.source.elementsRead()))
    for (uint64_t index = 0; slot.isIndex && index < count; ++index)
      if (!input.element(slot, number, index)
               .isSignedIntN(core::modestIndexBits))
        return true;
  return false;
}

Stop PairChecker::runTarget(const Input &input, const Stop &sourceEnd) {
  core::RunOptions how =
      runOptions(core::Reading::Garbage, 50 * sourceEnd.steps + targetSteps);
  how.excusesOverflow = hasHugeIndex(input);
  Stop end = executors.target.run(target, interface.slots, input, how);
  steps += end.steps + end.extraSteps;
  if (end.kind == Stop::Excluded) {
    targetExclusion = end.reason;
    if (end.instruction->op == core::Op::OverflowIf)
      assume(smt::excusedOverflow);
  }
  return end;
}

/// The target is undefined, or it alone never ends.
void PairChecker::blameFailure(const Input &input, const Stop &sourceEnd,
                               const Stop &end) {
  if (end.usedPoison && isAllowedAsPoison(input, sourceEnd, end))
    return;
  if (sourceEnd.usedOpaque) {
    doubt = "the target fails on an input that an op without a meaning may "
            "rule out: " +
            describeStop(end);
    return;
  }
  core::Marks marks = core::excuseOf(sourceEnd.control, end.control);
  // Lowered deallocations compare addresses. Ours are a possible layout, so a
  // wrong free is real; other faults may come of losing track of a pointer.
  if (end.usedDeadBlock && !(sourceEnd.control & core::LocalAddress))
    marks &= ~core::LocalAddress;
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
  witness.expected = sourceEnd.kind == Stop::Endless ? "it never ends"
                     : sourceEnd.hasHalted()
                         ? sourceEnd.reason
                         : summarizeTrace({source, executors.source.trace(),
                                           sourceEnd.control});
  executors.targetOverflows = end.instruction->op == core::Op::OverflowIf;
  witness.actual = isEndless ? "it never ends" : "undefined behaviour";
  witness.difference = describeStop(end);
}

/// Running for ever is an ending too, unless the source promises progress.
void PairChecker::compareEndless(const Input &input) {
  core::RunOptions repeating =
      runOptions(core::Reading::Tracked, budget.leastSteps);
  repeating.detectsRepetition = true;
  Stop sourceEnd =
      executors.source.run(source, interface.slots, input, repeating);
  steps += sourceEnd.steps;
  if (sourceEnd.kind != Stop::Endless ||
      llvm::any_of(sourceEnd.stack, [](const void *origin) {
        return isWithin(opAt(origin), Trait::MakesProgress);
      }))
    return;
  Stop end = runTarget(input, sourceEnd);
  if (end.kind == Stop::Undefined)
    return blameFailure(input, sourceEnd, end);
  if (end.kind == Stop::Excluded)
    return;

  core::Observed expected{source, executors.source.trace(), sourceEnd.control};
  core::Observed actual{target, executors.target.trace(), end.control};
  std::optional<core::Mismatch> mismatch =
      compareTraces(expected, actual).mismatch;
  // A run that was cut short may have more to show.
  if (mismatch &&
      ((mismatch->sourceEntry == expected.trace.entries.size() &&
        !sourceEnd.isSilent) ||
       (mismatch->targetEntry == actual.trace.entries.size() && !end.isSilent)))
    mismatch.reset();
  bool ends = end.kind == Stop::Returned;
  if (!ends && !mismatch) {
    unusual.push_back(input);
    ++result.inputs;
  } else if (excuse(core::excuseOf(sourceEnd.control, end.control))) {
    return;
  } else if (ends) {
    Witness &witness = accuse(input, Symptom::Ending,
                              "the target ends where the source never does");
    witness.expected = "it never ends";
    witness.actual = end.hasHalted() ? end.reason : summarizeTrace(actual);
    witness.difference = "in the source, " + describeStop(sourceEnd);
  } else {
    describeMismatch(expected, actual, *mismatch,
                     accuse(input, Symptom::Events,
                            "the target's prints or external calls differ"));
  }
}

/// Judges the last run of the target, which has ended as `end`.
void PairChecker::compareRuns(const Input &input, const Stop &sourceEnd,
                              const Stop &end) {
  if (end.kind == Stop::OutOfSteps || end.kind == Stop::GaveUp) {
    if (doubt.empty()) {
      doubt = limitDoubt = "the target alone meets " + describeStop(end);
      limitInput = input;
    }
    return;
  }
  if (end.kind != Stop::Returned)
    return blameFailure(input, sourceEnd, end);

  core::Observed expected = observedSource(executors.source, sourceEnd);
  core::Observed actual{target, executors.target.trace(), end.control};
  core::TraceComparison comparison = compareTraces(expected, actual);
  if (comparison.leftUncompared && isPlain(input))
    assume(smt::openValues);
  if (comparison.skippedAddresses)
    assume("the addresses of allocations are not compared");
  if (comparison.undecided)
    undecided = comparison.undecided->name;
  excuse(comparison.excuses);
  if (!comparison.mismatch) {
    result.inputs += !(comparison.excuses & (core::Loose | core::Opaque));
    return;
  }
  const core::Mismatch &mismatch = *comparison.mismatch;
  if (mismatch.kind == core::Mismatch::Poison &&
      isAllowedAsPoison(input, sourceEnd, end)) {
    ++result.inputs;
    return;
  }

  if (mismatch.kind == core::Mismatch::Sequence &&
      sourceEnd.hasHalted() != end.hasHalted()) {
    Witness &witness =
        accuse(input, Symptom::Ending, "the target ends in another way");
    witness.expected = sourceEnd.hasHalted() ? describeStop(sourceEnd)
                                             : summarizeTrace(expected);
    witness.actual =
        end.hasHalted() ? describeStop(end) : summarizeTrace(actual);
    witness.difference =
        end.hasHalted() ? "the target alone stops" : "the source alone stops";
    return;
  }
  Symptom symptom = Symptom::Events;
  if (mismatch.kind != core::Mismatch::Sequence) {
    const core::Trace::Entry &entry =
        expected.trace.entries[mismatch.sourceEntry];
    core::Label::Role role = source.labels[entry.label].role;
    symptom = mismatch.kind == core::Mismatch::Poison ? Symptom::Poison
              : role == core::Label::Identity         ? Symptom::Identity
              : role == core::Label::Size             ? Symptom::Shape
              : role == core::Label::Event || role == core::Label::Access
                  ? Symptom::Events
                  : Symptom::Value;
  }
  auto isAccess = [](const core::Observed &side, size_t entry) {
    return entry < side.trace.entries.size() &&
           side.program.labels[side.trace.entries[entry].label].role ==
               core::Label::Access;
  };
  const char *reason =
      symptom == Symptom::Events && (isAccess(expected, mismatch.sourceEntry) ||
                                     isAccess(actual, mismatch.targetEntry))
          ? "the target's volatile or atomic accesses differ"
      : symptom == Symptom::Poison   ? "the target gives poison"
      : symptom == Symptom::Shape    ? "the target gives another shape"
      : symptom == Symptom::Identity ? "the target gives another buffer"
      : symptom == Symptom::Events
          ? "the target's prints or external calls differ"
          : "the target gives another value";
  describeMismatch(expected, actual, mismatch, accuse(input, symptom, reason));
  if (std::string extent = describeExtent(expected, actual, mismatch);
      !extent.empty())
    result.reason += "\n" + extent;
}
