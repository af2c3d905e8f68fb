#include "oracles/judge/Judge.h"

#include "isolation/Symbolizer.h"
#include "oracles/judge/Promises.h"
#include "oracles/judge/Steps.h"
#include "oracles/judge/Unknowns.h"
#include "oracles/native/Audit.h"
#include "oracles/native/NativeOracle.h"
#include "oracles/translate/SemanticsTable.h"
#include "oracles/translate/plugins/PluginSemantics.h"
#include "passes/catalogue/Catalogue.h"
#include "passes/pipeline/ScheduleSteps.h"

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
    case PassRun::Status::Unprepared:
      return Verdict::Unsupported;
    case PassRun::Status::Done:
    case PassRun::Status::Error:
      break;
    }
    return Verdict::Error;
  };
  return {.verdict = verdict(), .pass = run.pass, .reason = run.reason};
}

Judge::Judge(const Toolchain &toolchain, JudgeOptions defaults)
    : defaults(std::move(defaults)), compiler(toolchain),
      ownContext(toolchain.makeContext()),
      ownRunner(toolchain.makeRunner(*ownContext)),
      ownLowering(std::make_unique<UserLowering>(
          this->defaults.lowering, toolchain, *ownRunner, *ownContext)),
      semantics(std::make_unique<SemanticsTable>(registered<SemanticsTable>())),
      ownChecker(std::make_unique<RefinementChecker>(
          *semantics, makeNativeOracle(toolchain.options().limits),
          PluginSemantics(toolchain.extensions()))),
      ownSymbolizer(std::make_unique<Symbolizer>()) {
  if (!toolchain.extensions().empty())
    addExpansionOps(*semantics);
}

Judge::~Judge() = default;

/// A lowering may make a function of both sides alike, as by doing what the
/// passes did. Such a function is judged as it was, where that has a meaning.
static void judgeHiddenChanges(RefinementChecker &checker, ModulePair given,
                               ModulePair lowered, RefinementOptions refinement,
                               std::vector<Judgement> &judgements) {
  auto isUnchanged = [](const Judgement &judgement) {
    return judgement.verdict == Verdict::Unchanged;
  };
  if (llvm::none_of(judgements, isUnchanged) ||
      areSameModule(given.source, given.target))
    return;
  llvm::StringMap<Judgement> direct;
  for (Judgement &each : checker.check(given.source, given.target, refinement))
    direct[each.function] = each;
  refinement.judgesUnchanged = true;
  for (Judgement &judgement :
       llvm::make_filter_range(judgements, isUnchanged)) {
    auto known = direct.find(judgement.function);
    if (known != direct.end() && known->second.verdict < Verdict::Declined) {
      judgement = known->second;
      continue;
    }
    refinement.entry = judgement.function;
    std::vector<Judgement> again =
        checker.check(lowered.source, lowered.target, refinement);
    if (!again.empty())
      judgement = std::move(again.front());
  }
}

std::vector<Judgement> Judge::refine(mlir::ModuleOp source,
                                     mlir::ModuleOp target,
                                     const JudgeOptions &options) {
  const RefinementOptions &refinement = options.refinement;
  ModulePair given{payloadOf(source), payloadOf(target)}, judged = given;
  std::vector<mlir::OwningOpRef<mlir::ModuleOp>> lowered;
  for (mlir::ModuleOp *side : {&judged.source, &judged.target}) {
    if (defaults.lowering.empty())
      break;
    if (llvm::Error error =
            ownLowering->lower(*side).moveInto(lowered.emplace_back()))
      return {{.verdict = Verdict::Unsupported,
               .reason = llvm::toString(std::move(error))}};
    *side = *lowered.back();
  }

  std::vector<Judgement> judgements =
      ownChecker->check(judged.source, judged.target, refinement);
  if (judgements.empty() && areSameModule(given.source, given.target))
    return {{.verdict = Verdict::Unchanged}};
  if (judgements.empty())
    return {{.verdict = Verdict::Unsupported,
             .reason = "the module defines no public function"}};
  for (Judgement &judgement : judgements)
    excuseReplacedCalls(judgement, given, judged, options.hasUnknownPass);
  if (lowered.empty())
    return judgements;
  judgeHiddenChanges(*ownChecker, given, judged, refinement, judgements);
  for (Judgement &judgement : judgements) {
    excuseBuffersOfValues(judgement, given, judged, [&](ModulePair marked) {
      RefinementOptions alone = refinement;
      alone.entry = judgement.function;
      return ownChecker->check(marked.source, marked.target, alone).front();
    });
    excuseDescriptors(judgement, given, judged);
    if (judgement.verdict == Verdict::Unchanged)
      continue;
    if (const std::string &pipeline = defaults.lowering.pipeline;
        !pipeline.empty())
      judgement.assumptions.push_back("lowering by " + pipeline +
                                      " keeps the meaning of both sides");
    for (const Source &library : defaults.lowering.libraries)
      judgement.assumptions.push_back("the functions of " + library.file +
                                      " are what the program calls");
  }
  return judgements;
}

JudgeOptions JudgeOptions::forCase(const Case &testCase) const {
  JudgeOptions result = *this;
  result.hasUnknownPass =
      !llvm::all_of(passNames(testCase.pipeline), findPassRow);
  if (!refinement.distinctArguments && !refinement.aliasArguments) {
    result.refinement.distinctArguments = testCase.aliasing == Aliasing::Never;
    result.refinement.aliasArguments = testCase.aliasing == Aliasing::Always;
  }
  return result;
}

static void leaveToUser(Judgement &judgement) {
  if (judgement.verdict == Verdict::Miscompile && judgement.witness)
    judgement = {.verdict = Verdict::Inconclusive,
                 .function = judgement.function,
                 .line = judgement.line,
                 .reason = "a difference, after a pass that trusts its user: " +
                           judgement.witness->difference};
}

std::vector<Judgement> Judge::compare(mlir::ModuleOp source,
                                      mlir::ModuleOp target,
                                      const Liberties &liberties,
                                      JudgeOptions options) {
  RefinementOptions &refinement = options.refinement;
  refinement.allowReassociation |= liberties.reassociates;
  refinement.approximatedOps = liberties.approximatedOps();
  refinement.distinctArguments |=
      liberties.assumesDistinctArguments && !refinement.aliasArguments;
  refinement.copiesReturnedBuffers |= liberties.copiesReturnedBuffers;
  refinement.hasNoPoisonIntegers |= liberties.usesIntegersAsSizes;
  refinement.hidesSymbols |= liberties.hidesSymbols;
  refinement.assumesSizesFitVectors |= liberties.assumesSizesFitVectors;
  std::vector<Judgement> judgements = refine(source, target, options);
  judgeAgainUnderPromises(
      judgements, source, liberties,
      [&](mlir::ModuleOp promising, const std::string &function) {
        refinement.entry = function;
        return refine(promising, target, options)[0];
      });
  if (liberties.trustsItsUser)
    llvm::for_each(judgements, leaveToUser);
  return judgements;
}

Outcome Judge::conclude(const Case &testCase, PassRun run,
                        const JudgeOptions &options) {
  Outcome outcome;
  bool thorough = options.refinement.effort == Effort::Thorough;
  mlir::ModuleOp source = run.source ? *run.source : *testCase.program;
  if (run.status == PassRun::Status::Done && thorough)
    verifyAgain(source, run);

  if (run.status != PassRun::Status::Done) {
    outcome.judgements = {judgementOfFailure(run)};
  } else if (outcome.changed = !areSameModule(source, *run.output);
             outcome.changed || thorough) {
    outcome.judgements = compare(source, *run.output, libertiesOf(testCase),
                                 options.forCase(testCase));
  } else {
    outcome.judgements = {{.verdict = Verdict::Unchanged}};
  }
  outcome.run = std::move(run);
  return outcome;
}

static bool startsInOneRun(const Case &testCase, const JudgeOptions &options) {
  auto pipeline = llvm::expectedToOptional(Pipeline::parse(testCase.pipeline));
  if (options.stepping == Stepping::Never || !pipeline)
    return true;
  std::vector<const PipelineElement *> passes = pipeline->passes();
  if (passes.empty() ||
      (passes.size() == 1 && passes.front()->name != interpreterPass))
    return true;
  if (options.stepping == Stepping::Always ||
      options.refinement.effort == Effort::Thorough ||
      hasIndependentSteps(testCase.pipeline))
    return false;
  return libertiesOf(testCase) ==
             Liberties{.reassociates = testCase.allowReassociation} ||
         !hasSeveralSteps(*testCase.program, *pipeline);
}

/// Whether a wrong step may hide behind one that has no verdict.
static bool needsSteps(const Case &testCase, const Outcome &ofOneRun,
                       const JudgeOptions &options) {
  Verdict verdict = decisive(ofOneRun.judgements).verdict;
  if (options.stepping == Stepping::Never || verdict < Verdict::Declined ||
      verdict == Verdict::Undefined || verdict == Verdict::Error)
    return false;
  return hasSeveralSteps(*testCase.program,
                         llvm::cantFail(Pipeline::parse(testCase.pipeline)));
}

static void nameCulprits(const Case &testCase, Outcome &outcome) {
  for (Judgement &judgement : outcome.judgements) {
    if (judgement.native)
      discountAccusedPasses(*judgement.native, testCase.pipeline);
    bool blamesPass =
        isFinding(judgement.verdict) || judgement.verdict == Verdict::Declined;
    if (!judgement.step && (!blamesPass || !judgement.pass.empty()))
      continue;
    if (blamesPass && judgement.pass.empty()) {
      if (const std::optional<Step> &step = judgement.step)
        judgement.pass = step->op.empty() ? step->pass : interpreterPass.str();
      else if (auto names = passNames(testCase.pipeline); names.size() == 1)
        judgement.pass = names.front();
    }
    if (judgement.step && judgement.step->op.empty() &&
        llvm::cantFail(Pipeline::parse(testCase.pipeline)).passes().size() == 1)
      judgement.step.reset();
  }
}

std::vector<Outcome> Judge::judge(llvm::ArrayRef<Case> cases,
                                  const JudgeOptions &options,
                                  Prepare prepare) {
  std::vector<Outcome> outcomes(cases.size());
  if (options.startsAfresh)
    ownRunner->forgetPasses(cases.front().pipeline);
  auto finish = [&](size_t number, auto decide) {
    enterPhase(Phase::Judge);
    JudgeOptions own = options;
    if (prepare)
      prepare(number, own);
    Outcome &outcome = outcomes[number] = decide(own);
    nameCulprits(cases[number], outcome);
    // No pass is accused on an assumption.
    if (Verdict verdict = decisive(outcome.judgements).verdict;
        outcome.run.assumesSource && cases.size() > 1 &&
        verdict == Verdict::Miscompile)
      outcome = judge(cases[number], own);
  };

  std::vector<const Case *> whole, stepped;
  for (const Case &testCase : cases)
    (startsInOneRun(testCase, options) ? whole : stepped).push_back(&testCase);
  std::vector<Case> copies;
  if (!stepped.empty())
    for (const Case *each : whole)
      copies.push_back(
          {each->program.get().clone(), each->pipeline, false, each->spelling});
  std::vector<PassRun> runs =
      ownRunner->run(stepped.empty() ? cases : llvm::ArrayRef(copies));
  if (!defaults.lowering.empty() && cases.size() > 1) {
    std::vector<mlir::ModuleOp> sides;
    for (auto [testCase, run] : llvm::zip(whole, runs))
      if (mlir::ModuleOp source = run.source ? *run.source : *testCase->program;
          run.status == PassRun::Status::Done &&
          !areSameModule(source, *run.output))
        sides.insert(sides.end(), {payloadOf(source), payloadOf(*run.output)});
    ownLowering->prefetch(sides);
  }
  for (auto [testCase, run] : llvm::zip(whole, runs)) {
    size_t number = testCase - cases.data();
    finish(number, [&](const JudgeOptions &own) {
      return conclude(*testCase, std::move(run), own);
    });
    if (needsSteps(*testCase, outcomes[number], options))
      stepped.push_back(testCase);
  }

  std::vector<Stages> courses =
      runStages(*this, stepped, options.refinement.effort);
  for (auto [testCase, stages] : llvm::zip(stepped, courses))
    finish(testCase - cases.data(), [&](const JudgeOptions &own) {
      return judgeStages(*this, *testCase, std::move(stages), own);
    });
  return outcomes;
}

Outcome Judge::judge(const Case &testCase, const JudgeOptions &options) {
  return std::move(judge(llvm::ArrayRef(testCase), options).front());
}
