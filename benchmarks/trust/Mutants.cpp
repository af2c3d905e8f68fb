#include "benchmarks/trust/Trials.h"

#include "generators/mutation/Mutation.h"
#include "oracles/native/Audit.h"
#include "oracles/refinement/pair/PairCheck.h"
#include "oracles/refinement/text/Arguments.h"
#include "oracles/translate/outside/EntryFunction.h"
#include "passes/catalogue/Catalogue.h"

#include "llvm/ADT/StringExtras.h"

using namespace assay;

/// Knows nothing of the programs, nor of how the judge searches.
static core::Input drawBlindly(llvm::ArrayRef<core::InputSlot> slots,
                               Choices &choices) {
  auto drawFilling = [&] {
    return static_cast<core::Filling>(
        choices.below(static_cast<unsigned>(core::Filling::Zero)));
  };
  core::Input input{.filling = drawFilling(), .seed = choices.below(0)};
  uint64_t usualSize = choices.below(10);
  for (auto [index, slot] : llvm::enumerate(slots)) {
    if (slot.kind == core::InputSlot::Size)
      input.set(index, llvm::APInt(64, choices.chance(30) ? choices.below(10)
                                                          : usualSize));
    else if (slot.kind == core::InputSlot::Layout)
      input.set(index, llvm::APInt(64, choices.chance(30) * choices.below(4)));
    else if (slot.kind == core::InputSlot::Scalar && choices.chance(50))
      input.set(index,
                core::drawElement(slot, drawFilling(), choices.below(0)));
  }
  return input;
}

namespace {
struct NativeEvidence {
  /// Inputs on which the source is defined, and both programs ran natively.
  unsigned compared = 0;
  /// The first difference with its input, or "".
  std::string difference;
  /// What the interpreter says on that input.
  Judgement replayed;
  /// If a lowering pass gets the mutant wrong, the run says nothing about it.
  std::string loweringFault;
};
} // namespace

static NativeEvidence runBothNatively(const SemanticsTable &semantics,
                                      mlir::ModuleOp source,
                                      mlir::ModuleOp mutant,
                                      const RefinementOptions &options,
                                      Choices &choices) {
  constexpr unsigned inputs = 64;
  constexpr uint64_t steps = 2'000'000;
  SymbolIndex sourceSymbols(source, semantics), ownSymbols(mutant, semantics);
  mlir::Operation *function = sourceSymbols.lookupPath(options.entry),
                  *changed = ownSymbols.lookupPath(options.entry);
  Interface interface{sourceSymbols};
  interface.allowReassociation = options.allowReassociation;
  ModuleTranslator before(semantics, source, sourceSymbols, interface),
      after(semantics, mutant, ownSymbols, interface);
  if (!translateEntry(before, function, function))
    return {};
  bool hasMeaning = translateEntry(after, changed, function);

  Limits limits{.passSeconds = 0.5};
  NativeFunction expected({before, function, function}, limits),
      actual({after, changed, function}, limits);
  NativeEvidence evidence;
  Executors executors;
  for (const core::Input &input :
       findDefinedInputs(before, inputs, choices.below(0), [&] {
         return drawBlindly(interface.slots, choices);
       })) {
    NativeRun run = actual.run(input);
    // A slow run is no difference, and the next would be as slow.
    if (run.kind == NativeRun::TimedOut || run.kind == NativeRun::Unavailable)
      break;
    core::Outcome end = interpretAsSource(executors.spare, before, input, steps,
                                          /*encloses=*/true);
    core::Observed observed{before.program, executors.spare.trace(),
                            end.control, options.allowReassociation};
    auto [kind, detail] = compareWithNative(observed, run);
    evidence.compared += kind != NativeComparison::NotCompared;
    if (kind != NativeComparison::Differs ||
        compareWithNative(observed, expected.run(input)).kind !=
            NativeComparison::Same)
      continue;
    if (hasMeaning) {
      // Rule 1: an input on which the target's indices overflow says nothing.
      if (executors.target
              .run(after.program, interface.slots, input,
                   {.reading = core::Reading::Garbage, .stepLimit = steps})
              .kind == core::Outcome::Excluded)
        continue;
      evidence.replayed = replayPair(before.program, after.program, interface,
                                     input, 100 * steps, options, executors);
      if (isJudged(evidence.replayed.verdict))
        if (NativeOpinion audit = auditInput(actual, input, steps);
            audit.status == NativeOpinion::LoweringFault)
          evidence.loweringFault = audit.detail;
    }
    evidence.difference = detail + " on (" +
                          llvm::join(printArguments(input, interface), ", ") +
                          ")";
    break;
  }
  return evidence;
}

Trial assay::tryMutant(Judge &judge, const Case &testCase, uint64_t seed) {
  Liberties liberties = libertiesOf(testCase);
  if (liberties.approximated)
    return {Trial::Skipped, "the passes approximate"};
  Outcome outcome =
      judge.judge(testCase, {{.effort = Effort::Campaign, .useSolver = false}});
  if (!isJudged(decisive(outcome.judgements).verdict))
    return {Trial::Skipped, "the passes give no correct new program"};
  Choices choices(seed);
  enterPhase(Phase::Generate);
  Mutant mutant =
      mutate(*outcome.run.output, choices, {.keepsSignatures = true});
  enterPhase(Phase::Judge);
  if (!mutant.program)
    return {Trial::Skipped, "no mutation applies"};

  RefinementOptions options{.allowReassociation = liberties.reassociates,
                            .entry = "f"};
  NativeEvidence evidence =
      runBothNatively(registered<SemanticsTable>(), *testCase.program,
                      *mutant.program, options, choices);
  if (evidence.compared == 0)
    return {Trial::Skipped, "the mutant does not run natively"};
  if (evidence.difference.empty())
    return {Trial::Silent, "no native difference"};
  if (!evidence.loweringFault.empty())
    return {Trial::Silent, "lowering-fault", evidence.loweringFault,
            printModule(*testCase.program), printModule(*mutant.program)};

  // As `compare` judges.
  Judgement judgement = judge.checker()
                            .check(*testCase.program, *mutant.program, options)
                            .front();
  Verdict verdict = judgement.verdict;
  std::string name = "differs natively: " + verdictName(verdict).str();
  if (verdict == Verdict::Miscompile)
    return {Trial::Passed, name};
  std::string detail =
      (mutant.mutation + ": " + evidence.difference + "\n" + judgement.reason +
       judgement.bounds + "\nthe interpreter on that input: " +
       verdictName(evidence.replayed.verdict))
          .str();
  // Whether the input is within the bounds is for the reader to tell.
  bool isProof = verdict == Verdict::Proved || verdict == Verdict::Bounded;
  return {isProof ? Trial::Failed : Trial::Missed, name, detail,
          printModule(*testCase.program), printModule(*mutant.program)};
}
