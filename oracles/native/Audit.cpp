#include "oracles/native/Audit.h"

#include "oracles/native/Lowering.h"
#include "oracles/refinement/inputs/InputSearch.h"
#include "oracles/refinement/pair/PairCheck.h"
#include "oracles/refinement/text/Arguments.h"
#include "oracles/refinement/text/ValueText.h"
#include "oracles/translate/outside/EntryFunction.h"
#include "passes/pipeline/Pipeline.h"

#include "llvm/ADT/StringExtras.h"

using namespace assay;

static constexpr uint64_t auditSteps = 2'000'000;

core::Outcome assay::interpretAsSource(core::Interpreter &interpreter,
                                       const ModuleTranslator &translator,
                                       const core::Input &input,
                                       uint64_t stepLimit, bool encloses) {
  return interpreter.run(translator.program, translator.interface.slots, input,
                         {.reading = core::Reading::Tracked,
                          .encloses = encloses,
                          .stepLimit = stepLimit,
                          .byteLimit = 1 << 29});
}

std::string assay::describeDifference(const core::Observed &expected,
                                      const core::Observed &actual,
                                      const core::Mismatch &mismatch) {
  Witness witness;
  describeMismatch(expected, actual, mismatch, witness);
  return mismatch.kind == core::Mismatch::Sequence
             ? witness.expected + " vs " + witness.actual
             : witness.difference;
}

NativeComparison assay::compareWithNative(const core::Observed &expected,
                                          const NativeRun &actual) {
  if (actual.kind == NativeRun::Unavailable || actual.kind == NativeRun::GaveUp)
    return {NativeComparison::NotCompared, actual.reason};
  if (actual.kind != NativeRun::Returned) {
    bool isExcused = expected.control & core::Provenance ||
                     core::excuseOf(expected.control, 0);
    return {isExcused ? NativeComparison::NotCompared
                      : NativeComparison::Differs,
            "the native run ends: " + actual.reason};
  }

  core::TraceComparison comparison = compareTraces(expected, actual.observed());
  if (std::optional<core::Mismatch> mismatch = comparison.mismatch) {
    core::Marks marks = expected.control;
    if (mismatch->kind != core::Mismatch::Sequence) {
      const core::Trace::Entry &entry =
          expected.trace.entries[mismatch->sourceEntry];
      marks |= expected.trace.element(entry, mismatch->element).marks;
    }
    // An argument has another address natively.
    if (marks & core::Provenance)
      return {NativeComparison::NotCompared, "a value depends on an address"};
    if (actual.isApproximate) {
      core::Observed loose = expected;
      loose.control |= actual.hasRounded ? core::Loose : 0;
      loose.mayReassociate = true;
      comparison = compareTraces(loose, actual.observed(core::Loose));
    }
  }
  if (comparison.mismatch)
    return {
        NativeComparison::Differs,
        describeDifference(expected, actual.observed(), *comparison.mismatch)};
  if (comparison.excuses & (core::Loose | core::Opaque))
    return {NativeComparison::NotCompared,
            "a value may be computed in several ways"};
  return {NativeComparison::Same};
}

void assay::discountAccusedPasses(NativeOpinion &opinion,
                                  llvm::StringRef pipeline) {
  for (const std::string &pass : passNames(pipeline))
    if (opinion.status == NativeOpinion::Contradicted &&
        opinion.faultyPass == pass)
      opinion = {NativeOpinion::NotConfirmable,
                 "a native run needs " + pass +
                     " itself, which changes the outcome there too"};
}

/// Interprets `function` after each step of its lowering, up to the first whose
/// output does not refine it on `input`.
static NativeOpinion findFaultyStep(const TranslatedFunction &function,
                                    const core::Input &input,
                                    const core::Observed &expected,
                                    uint64_t stepLimit) {
  const ModuleTranslator &original = function.translator;
  mlir::OwningOpRef<mlir::ModuleOp> module = extractFunction(function.function);
  std::string fault, obstacle, pass;
  auto refines = [&](llvm::StringRef step) {
    SymbolIndex symbols(*module, original.semantics);
    ModuleTranslator lowered(original.semantics, *module, symbols,
                             original.interface);
    if (!translateEntry(
            lowered,
            symbols.lookupPath(original.symbols.pathOf(function.function)),
            function.sourceFunction)) {
      obstacle = lowered.failure->reason;
      return true;
    }
    obstacle.clear();
    core::Interpreter interpreter;
    core::Outcome end =
        interpreter.run(lowered.program, original.interface.slots, input,
                        {.reading = core::Reading::Garbage,
                         .stepLimit = stepLimit,
                         .byteLimit = 1 << 29});
    core::Observed actual{lowered.program, interpreter.trace(), end.control};
    if (end.kind == core::Outcome::Undefined)
      fault = describeStop(end);
    else if (end.kind == core::Outcome::Returned)
      if (auto mismatch = compareTraces(expected, actual).mismatch)
        fault = describeDifference(expected, actual, *mismatch);
    pass = passNames(step).front();
    return fault.empty();
  };
  llvm::consumeError(
      llvm::cantFail(Lowering::plan(*module)).apply(*module, refines));
  if (!fault.empty())
    return {NativeOpinion::LoweringFault,
            "\ninterpreted, the output of " + pass + " gives " + fault, pass};
  return {NativeOpinion::Disagrees,
          obstacle.empty()
              ? ""
              : "\nthe lowered program cannot be interpreted: " + obstacle};
}

NativeOpinion assay::auditInput(NativeFunction &function,
                                const core::Input &input, uint64_t stepLimit) {
  const ModuleTranslator &translator = function.translated.translator;
  core::Interpreter interpreter;
  core::Outcome end =
      interpretAsSource(interpreter, translator, input, stepLimit);
  if (end.kind != core::Outcome::Returned)
    return {NativeOpinion::NotAudited, describeStop(end)};
  core::Observed expected{translator.program, interpreter.trace(), end.control};
  NativeRun actual = function.run(input);
  NativeComparison comparison = compareWithNative(expected, actual);
  // Enclosures are dear, and mostly the two round alike.
  if (comparison.kind == NativeComparison::NotCompared &&
      actual.kind == NativeRun::Returned && translator.program.hasLooseFloats) {
    expected.control = interpretAsSource(interpreter, translator, input,
                                         stepLimit, /*encloses=*/true)
                           .control;
    comparison = compareWithNative(expected, actual);
  }
  auto [kind, detail] = std::move(comparison);
  if (kind != NativeComparison::Differs)
    return {kind == NativeComparison::Same ? NativeOpinion::Agrees
                                           : NativeOpinion::NotAudited,
            detail};

  auto search = [&] {
    return findFaultyStep(function.translated, input, expected,
                          100 * end.steps + auditSteps);
  };
  NativeOpinion opinion =
      Worker(function.limits)
          .call(search)
          .value_or(NativeOpinion{NativeOpinion::Disagrees});
  opinion.detail.insert(0, "interpreter against native: " + detail);
  return opinion;
}

std::vector<core::Input>
assay::findDefinedInputs(const ModuleTranslator &translator, unsigned count,
                         uint64_t seed,
                         llvm::function_ref<core::Input()> propose) {
  constexpr unsigned runsPerInput = 16, maxRepairs = 10;
  constexpr int64_t maxSize = 13;
  llvm::ArrayRef<core::InputSlot> slots = translator.interface.slots;
  if (slots.empty())
    count = 1;
  InputSearch search(translator.program, translator.program, slots, seed,
                     maxSize);
  core::Interpreter interpreter;
  auto next = [&] { return propose ? propose() : search.propose(); };
  core::Input input = next();
  uint64_t steps = 0;
  for (unsigned runs = 0, repairs = 0;
       runs < count * runsPerInput && steps < count * auditSteps &&
       search.defined.size() < count;
       ++runs) {
    core::Outcome end =
        interpretAsSource(interpreter, translator, input, auditSteps);
    steps += end.steps;
    if (end.kind == core::Outcome::Returned)
      search.defined.push_back(input);
    else if (++repairs <= maxRepairs && search.repair(input, end))
      continue;
    input = next();
    repairs = 0;
  }
  return std::move(search.defined);
}

NativeOpinion assay::auditFunction(const TranslatedFunction &function,
                                   uint64_t seed, Limits limits) {
  constexpr unsigned inputsPerAudit = 12;
  NativeFunction native(function, limits);
  NativeOpinion result{NativeOpinion::NotAudited, "no input is defined"};
  unsigned agreed = 0;
  for (const core::Input &input :
       findDefinedInputs(function.translator, inputsPerAudit, seed)) {
    result = auditInput(native, input, auditSteps);
    agreed += result.status == NativeOpinion::Agrees;
    if (result.status == NativeOpinion::Agrees ||
        result.status == NativeOpinion::NotAudited)
      continue;
    result.detail +=
        "\non (" +
        llvm::join(printArguments(input, function.translator.interface), ", ") +
        ")";
    return result;
  }
  if (agreed == 0)
    return result;
  return {NativeOpinion::Agrees, "on " + std::to_string(agreed) +
                                     (agreed == 1 ? " input" : " inputs")};
}
