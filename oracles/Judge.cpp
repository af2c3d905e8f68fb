#include "oracles/Judge.h"

#include "isolation/Symbolizer.h"
#include "oracles/Promises.h"
#include "oracles/Steps.h"
#include "oracles/native/Audit.h"
#include "oracles/native/NativeOracle.h"
#include "oracles/semantics/PluginSemantics.h"
#include "oracles/semantics/SemanticsTable.h"
#include "passes/Catalogue.h"
#include "passes/Pipeline.h"

#include "mlir/IR/Verifier.h"

using namespace assay;

const Judgement &assay::decisive(llvm::ArrayRef<Judgement> judgements) {
  auto weight = [](const Judgement &judgement) {
    if (isFinding(judgement.verdict))
      return numVerdicts + 1;
    return judgement.verdict == Verdict::Unchanged
               ? 0
               : static_cast<unsigned>(judgement.verdict) + 1;
  };
  return *llvm::max_element(judgements,
                            [&](const Judgement &left, const Judgement &right) {
                              return weight(left) < weight(right);
                            });
}

Judgement assay::judgementOfFailure(const PassRun &run) {
  auto verdict = [&] {
    switch (run.status) {
    case PassRun::Status::Declined:
      return Verdict::Declined;
    case PassRun::Status::InvalidIR:
      return Verdict::InvalidIR;
    case PassRun::Status::BrokenInvariant:
      return Verdict::BrokenInvariant;
    case PassRun::Status::Crash:
      return Verdict::Crash;
    case PassRun::Status::Hang:
      return Verdict::Hang;
    case PassRun::Status::VersionSkew:
      return Verdict::Unsupported;
    case PassRun::Status::Done:
    case PassRun::Status::Error:
      break;
    }
    return Verdict::Error;
  };
  return {.verdict = verdict(), .pass = run.pass, .reason = run.reason};
}

Judge::Judge(const Toolchain &toolchain, JudgeOptions options)
    : options(std::move(options)), compiler(toolchain),
      ownContext(toolchain.makeContext()),
      ownRunner(toolchain.makeRunner(*ownContext)),
      semantics(std::make_unique<SemanticsTable>(SemanticsTable::builtin())),
      ownChecker(std::make_unique<RefinementChecker>(
          *semantics, makeNativeOracle(toolchain.options().limits),
          PluginSemantics(toolchain.extensions()))),
      ownSymbolizer(std::make_unique<Symbolizer>()) {
  if (!toolchain.extensions().empty())
    addExpansionOps(*semantics);
}

Judge::~Judge() = default;

std::vector<Judgement> Judge::refine(mlir::ModuleOp source,
                                     mlir::ModuleOp target,
                                     const RefinementOptions &refinement) {
  std::vector<PassRun> lowered;
  if (!options.lowerWith.empty()) {
    const Case sides[] = {{source.clone(), options.lowerWith},
                          {target.clone(), options.lowerWith}};
    lowered = ownRunner->run(sides, Phase::Judge);
    for (const PassRun &side : lowered)
      if (side.status != PassRun::Status::Done)
        return {{.verdict = Verdict::Unsupported,
                 .reason = "--lower-with fails: " + side.reason}};
    source = *lowered[0].output;
    target = *lowered[1].output;
  }

  std::vector<Judgement> judgements =
      ownChecker->check(source, target, refinement);
  if (judgements.empty() && areSameModule(source, target))
    return {{.verdict = Verdict::Unchanged}};
  if (judgements.empty())
    return {{.verdict = Verdict::Unsupported,
             .reason = "the module defines no public function"}};
  if (!lowered.empty())
    for (Judgement &judgement : judgements)
      judgement.assumptions.push_back("lowering by " + options.lowerWith +
                                      " keeps the meaning of both sides");
  return judgements;
}

std::vector<Judgement> Judge::compare(mlir::ModuleOp source,
                                      mlir::ModuleOp target) {
  return refine(source, target, options.refinement);
}

/// MLIR skips the verifier after a pass that claims to have changed nothing. A
/// source that verifies only in its tool leaves no way to tell.
static void verifyAgain(mlir::ModuleOp source, PassRun &run) {
  std::string reason;
  mlir::ScopedDiagnosticHandler handler(run.output->getContext(),
                                        [&](mlir::Diagnostic &diagnostic) {
                                          if (reason.empty())
                                            reason = diagnostic.str();
                                        });
  if (mlir::succeeded(mlir::verify(*run.output)) ||
      mlir::failed(mlir::verify(source)))
    return;
  run.status = PassRun::Status::InvalidIR;
  run.reason = reason;
}

static void leaveToUser(Judgement &judgement) {
  if (judgement.verdict == Verdict::Miscompile)
    judgement = {.verdict = Verdict::Inconclusive,
                 .function = judgement.function,
                 .line = judgement.line,
                 .reason = "a difference, after a pass that trusts its user: " +
                           judgement.witness->difference};
}

std::vector<Judgement> Judge::compare(mlir::ModuleOp source,
                                      mlir::ModuleOp target,
                                      const Liberties &liberties) {
  RefinementOptions refinement = options.refinement;
  refinement.allowReassociation |= liberties.reassociates;
  refinement.approximatesFloats |= liberties.approximates;
  refinement.distinctArguments |=
      liberties.assumesDistinctArguments && !refinement.aliasArguments;
  refinement.copiesReturnedBuffers |= liberties.copiesReturnedBuffers;
  refinement.assumesSizesFitVectors |= liberties.assumesSizesFitVectors;
  std::vector<Judgement> judgements = refine(source, target, refinement);
  judgeAgainUnderPromises(
      judgements, source, liberties,
      [&](mlir::ModuleOp promising, const std::string &function) {
        refinement.entry = function;
        return refine(promising, target, refinement)[0];
      });
  if (liberties.trustsItsUser)
    llvm::for_each(judgements, leaveToUser);
  return judgements;
}

Outcome Judge::conclude(const Case &testCase, PassRun run) {
  Outcome outcome;
  bool thorough = options.refinement.effort == Effort::Thorough;
  mlir::ModuleOp source = run.source ? *run.source : *testCase.program;
  if (run.status == PassRun::Status::Done && thorough)
    verifyAgain(source, run);

  if (run.status != PassRun::Status::Done) {
    outcome.judgements = {judgementOfFailure(run)};
  } else if (outcome.changed = !areSameModule(source, *run.output);
             outcome.changed || thorough) {
    outcome.judgements = compare(source, *run.output, libertiesOf(testCase));
  } else {
    outcome.judgements = {{.verdict = Verdict::Unchanged}};
  }

  for (Judgement &judgement : outcome.judgements) {
    if (judgement.native)
      discountAccusedPasses(*judgement.native, testCase.pipeline);
    bool blamesPass =
        isFinding(judgement.verdict) || judgement.verdict == Verdict::Declined;
    if (!blamesPass || !judgement.pass.empty())
      continue;
    if (auto names = passNames(testCase.pipeline); names.size() == 1)
      judgement.pass = names.front();
  }
  outcome.run = std::move(run);
  return outcome;
}

std::vector<Outcome> Judge::judge(llvm::ArrayRef<Case> cases,
                                  llvm::function_ref<void(size_t)> prepare) {
  auto isDivisible = [](const Case &testCase) {
    return hasIndependentSteps(testCase.pipeline);
  };
  if (options.refinement.effort == Effort::Campaign &&
      llvm::any_of(cases, isDivisible))
    return judgeByStep(*this, cases, isDivisible, prepare);

  std::vector<PassRun> runs = ownRunner->run(cases);
  std::vector<Outcome> outcomes;
  for (auto [testCase, run] : llvm::zip(cases, runs)) {
    enterPhase(Phase::Judge);
    if (prepare)
      prepare(outcomes.size());
    Outcome &outcome =
        outcomes.emplace_back(conclude(testCase, std::move(run)));
    // A batch may skip the tool's own print of the source. Text can lose
    // something, such as the digits of an f128, and that is no fault of a pass.
    if (compiler.isExternal() && !outcome.run.source &&
        decisive(outcome.judgements).verdict == Verdict::Miscompile)
      outcome = conclude(testCase, std::move(ownRunner->run(testCase).front()));
  }
  return outcomes;
}

Outcome Judge::judge(const Case &testCase) {
  return std::move(judge(llvm::ArrayRef(testCase)).front());
}
