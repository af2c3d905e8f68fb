#include "reducer/causes/Blame.h"

#include "passes/ir/Surgery.h"
#include "passes/pipeline/ScheduleSteps.h"
#include "passes/runners/Patterns.h"
#include "reducer/search/FailsAlike.h"
#include "reports/records/Finding.h"

#include "mlir/Rewrite/PatternApplicator.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace assay;

/// What the passes make of the case, or "" if they give nothing valid.
static std::string outputOf(WorkerState &state, const CaseText &text) {
  std::optional<Case> testCase = state.copy(text);
  if (!testCase)
    return "";
  PassRun run = std::move(state.judge.runner().run(*testCase).front());
  return run.status == PassRun::Status::Done ? printFaithfully(*run.output)
                                             : "";
}

/// How `text` fails with the verdict of `failure`, judged step by step.
static std::optional<Failure>
failureOfSteps(Sandbox &sandbox, const Failure &failure, const CaseText &text) {
  RefinementOptions options = withWitness(sandbox.options.refinement, failure);
  // Values alone do not give back a witness that needs more.
  options.useSolver &= !failure.judgement.needs.empty();
  llvm::SaveAndRestore stepping(sandbox.options.stepping, Stepping::Always);
  CaseReport report = sandbox.judgeOnInput(text, options);
  for (const Judgement &judgement : report.judgements)
    if (judgement.verdict == failure.judgement.verdict &&
        !isPlainer(failure.judgement, judgement))
      return Failure::of(text, report, judgement);
  return std::nullopt;
}

Failure assay::withWrongStep(Sandbox &sandbox, Failure failure) {
  const std::optional<Step> &step = failure.judgement.step;
  Pipeline pipeline = llvm::cantFail(Pipeline::parse(failure.text.pipeline));
  bool mayHaveSteps =
      pipeline.passes().size() > 1 ||
      StringRef(failure.text.pipeline).contains(interpreterPass);
  // Waiting for a hang again would cost as much as its reduction.
  bool isCostly = failure.judgement.verdict == Verdict::Hang &&
                  pipeline.passes().size() == 1;
  if (!mayHaveSteps || isCostly || blamesOp(failure.judgement) ||
      (step && step->first == step->last))
    return failure;
  return failureOfSteps(sandbox, failure, failure.text).value_or(failure);
}

Failure assay::blamePass(Sandbox &sandbox, const Failure &failure) {
  if (blamesOp(failure.judgement))
    return failure;
  Pipeline pipeline = llvm::cantFail(Pipeline::parse(failure.text.pipeline));
  std::vector<const PipelineElement *> passes = pipeline.passes();
  Failure guilty = failure;
  if (passes.size() <= 1) {
    if (!passes.empty() && guilty.judgement.pass.empty())
      guilty.judgement.pass = passes.front()->name;
    return guilty;
  }

  guilty = withWrongStep(sandbox, failure);
  // The other oracles see only the whole, so there each pass is a suspect.
  std::vector<std::pair<size_t, size_t>> suspects;
  if (const std::optional<Step> &step = guilty.judgement.step)
    suspects = {{step->first, step->last}, {0, step->last}};
  else
    for (size_t number = 0; number < passes.size(); ++number)
      suspects.emplace_back(number, number);
  for (auto [first, last] : suspects) {
    CaseText text = failure.text;
    text.pipeline = pipeline.slice(0, first).str();
    if (first > 0)
      text.program.text = sandbox.run(outputOf, text).value_or("");
    text.pipeline = standaloneSlice(pipeline, first, last + 1).str();
    std::optional<Failure> alone = text.program.text.empty()
                                       ? std::nullopt
                                       : failureOfSteps(sandbox, guilty, text);
    if (alone) {
      const std::optional<Step> &step = alone->judgement.step;
      bool namesPass = step && step->first == step->last;
      if (!namesPass)
        alone->judgement.pass = passes[last]->name;
      return std::move(*alone);
    }
  }
  if (llvm::none_of(passes, [&](const PipelineElement *pass) {
        return pass->name == guilty.judgement.pass;
      }))
    guilty.judgement.pass =
        passes[guilty.judgement.step ? guilty.judgement.step->last
                                     : passes.size() - 1]
            ->name;
  return guilty;
}

/// Such as "SimplifyTrivialLoops on scf.for".
static GuiltyPattern describePattern(const PatternAttempt &attempt) {
  std::string name = attempt.pattern.substr(0, attempt.pattern.find('<'));
  return {name.empty() ? "a pattern on " + attempt.root : name, attempt.root};
}

static GuiltyPattern lastStepOf(WorkerState &state, const CaseText &text) {
  ModuleOp program = state.parse(text);
  if (!program)
    return {};
  GuiltyPattern last;
  program->walk([&](Operation *op) {
    StringRef name = op->getName().getStringRef();
    // The ops directly under `transform.` only steer.
    if (isScheduleOp(op) && name.count('.') > 1 && !name.contains(".match") &&
        !name.contains(".param."))
      last.name = name;
  });
  return last;
}

/// Bisects the number of patterns that may be tried. A dialect conversion gives
/// up when it is denied one, and so gets no blame.
static GuiltyPattern guiltyPattern(WorkerState &state, const CaseText &text,
                                   Verdict wanted,
                                   const JudgeOptions &options) {
  std::optional<Case> testCase = state.copy(text);
  if (!testCase)
    return {};
  Judge &judge = state.judge;
  std::vector<PatternAttempt> attempts =
      patternAttempts(judge.runner(), *testCase);
  llvm::scope_exit restore([&] { judge.runner().limitPatterns(std::nullopt); });
  auto verdictWith = [&](size_t count) {
    judge.runner().limitPatterns(count);
    return decisive(judge.judge(*testCase, options).judgements).verdict;
  };

  size_t good = 0, bad = attempts.size();
  if (attempts.empty() || verdictWith(bad) != wanted)
    return {};
  Verdict atGood = verdictWith(0);
  if (atGood == wanted)
    return {};
  while (bad - good > 1) {
    size_t middle = good + (bad - good) / 2;
    if (Verdict verdict = verdictWith(middle); verdict == wanted)
      bad = middle;
    else
      std::tie(good, atGood) = std::pair(middle, verdict);
  }
  if (!isJudged(atGood) && atGood != Verdict::Unchanged)
    return {};
  return describePattern(attempts[bad - 1]);
}

GuiltyPattern assay::blamePattern(Sandbox &sandbox, const Failure &failure) {
  Verdict verdict = failure.judgement.verdict;
  JudgeOptions options = sandbox.options;
  options.refinement = withWitness(options.refinement, failure);
  options.refinement.useSolver = false;
  // The patterns are counted over one run.
  options.stepping = Stepping::Never;
  GuiltyPattern pattern;
  // A pass may also die when it is denied a pattern.
  if (verdict != Verdict::Crash && verdict != Verdict::Hang)
    pattern = sandbox.run(guiltyPattern, failure.text, verdict, options)
                  .value_or(pattern);
  // A pass that gives invalid IR may also have written to stray memory.
  if (verdict == Verdict::InvalidIR)
    sandbox.worker.stop();
  return pattern.name.empty()
             ? sandbox.run(lastStepOf, failure.text).value_or(pattern)
             : pattern;
}
