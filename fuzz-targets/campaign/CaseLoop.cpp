#include "fuzz-targets/campaign/CaseLoop.h"

#include "fuzz-targets/scheduling/Guide.h"
#include "isolation/Worker.h"
#include "oracles/judge/Structure.h"
#include "passes/code/Trace.h"
#include "passes/ir/Diagnostics.h"
#include "passes/pipeline/Pipeline.h"
#include "reducer/search/Editor.h"

#include "mlir/IR/Verifier.h"

using namespace assay;

void assay::recordVerdict(CaseRecord &record,
                          llvm::ArrayRef<Judgement> judgements) {
  const Judgement &judgement = decisive(judgements);
  record.verdict = judgement.verdict;
  record.cause = judgement.cause;
  record.reason = judgement.reason;
  if (judgement.native && isJudged(judgement.verdict)) {
    record.audit = judgement.native->status;
    record.reason = judgement.native->detail;
  }
}

CaseText assay::textOfCase(const CaseStream &stream, uint64_t index,
                           const Case &testCase) {
  CaseText text = toText(testCase);
  if (stream.samplesStructure(index))
    text.program.text += structureMark;
  return text;
}

static Case startCase(const CaseStream &stream, Judge &judge,
                      const CaseRange &range, unsigned position,
                      CaseRecord &record) {
  enterPhase(Phase::Generate);
  record = {};
  record.index = range.index(position);
  std::optional<BredCase> bred;
  if (stream.guide)
    bred = stream.guide->beginCase(record.index, range.isRerun, judge);
  enterPhase(Phase::Generate);
  record.isMutant = bred || range.mutant;
  record.generator =
      bred ? bred->generator : stream.pick(record.index, range.weights);
  Case testCase =
      bred ? std::move(bred->testCase)
      : range.mutant
          ? toCase(*range.mutant, llvm::cantFail(parseSource(
                                      range.mutant->program, judge.context())))
          : stream.generate(record.index, record.generator, judge.context());
  std::string passes;
  for (const std::string &name : passNames(testCase.pipeline))
    passes += name + ",";
  record.passes = passes;
  return testCase;
}

/// Programs are valid by construction, so they are verified only before a pass
/// is accused.
static void excuseInvalidProgram(const Case &testCase, Outcome &outcome) {
  FirstError error(*testCase.program.get().getContext());
  if (mlir::failed(mlir::verify(*testCase.program)))
    outcome.judgements = {
        {.reason = "the generator made an invalid program: " + error.text}};
}

/// A target may hold passes or dialects that the user's tool has not.
static bool isRejectedByTool(const CaseStream &stream, const PassRun &run) {
  return run.lack == PassRun::Lack::Dialect ||
         (run.lack == PassRun::Lack::Pass && !stream.hasOwnPipeline());
}

/// Printing costs several cases, and most failures are never reduced. So it is
/// left for a second run, where that is cheap and will fail alike.
static FailedCase failedCaseOf(const CaseStream &stream,
                               const CaseRecord &record, const Case &testCase,
                               Outcome outcome, bool needsText) {
  Failure failure{.judgement = decisive(outcome.judgements)};
  Traits removed = kindsRemoved(*testCase.program,
                                outcome.run.status == PassRun::Status::Done
                                    ? outcome.run.output.get()
                                    : nullptr);
  if (needsText || (stream.hasEngine() && !record.isMutant) ||
      stream.samplesStructure(record.index))
    failure = *Failure::first(textOfCase(stream, record.index, testCase),
                              reportOf(std::move(outcome)));
  return {.record = record,
          .failure = std::move(failure),
          .ops = countOps(*testCase.program),
          .removed = removed,
          .mutant =
              record.isMutant ? std::optional(toText(testCase)) : std::nullopt};
}

/// Runs the passes once more, to see whose footprint the failure shows.
static void traceFailure(Runner &runner, const Case &testCase,
                         const Footprints &footprints, FailedCase &failed) {
  failed.tracks.traced = footprints.all.size();
  std::vector<CodeAddress> blocks = footprints.blocks(failed.failure.symptom());
  if (blocks.empty())
    return;
  auto trace = std::make_unique_for_overwrite<Trace>();
  tracePasses(runner, testCase, blocks, *trace);
  failed.tracks.reached = trace->reached();
  llvm::sort(failed.tracks.reached);
}

std::vector<FailedCase> assay::runCaseLoop(const CaseStream &stream,
                                           Judge &judge, const CaseRange &range,
                                           unsigned batchSize, CaseLog &log) {
  constexpr unsigned changesEvery = 8;
  bool sharesProcess = judge.runner().sharesProcess();
  std::vector<FailedCase> failures;
  std::vector<Case> cases;
  bool metError = false;
  log.begin = log.done;
  while (log.done < range.count) {
    Clock::time_point start = Clock::now();
    unsigned first = log.done;
    log.end = std::min(first + batchSize, range.count);
    cases.clear();
    for (unsigned position = first; position < log.end; ++position)
      cases.push_back(
          startCase(stream, judge, range, position, log.records[position]));
    if (stream.guide && stream.guide->isRepeat())
      continue;

    enterPhase(Phase::Judge);
    std::vector<Outcome> outcomes = judge.judge(
        cases, judge.defaults, [&](size_t offset, JudgeOptions &options) {
          CaseRecord &record = log.records[first + offset];
          if (stream.guide)
            stream.guide->endPasses(judge.runner());
          record.usedSolver = range.usesSolver(record.index);
          options.refinement.useSolver = record.usedSolver;
        });

    double seconds = secondsSince(start) / cases.size();
    for (auto [offset, testCase, outcome] : llvm::enumerate(cases, outcomes)) {
      CaseRecord &record = log.records[first + offset];
      if (stream.samplesStructure(record.index)) {
        JudgeOptions options = judge.defaults;
        options.refinement.useSolver = record.usedSolver;
        checkStructure(judge, testCase, outcome, options);
      }
      if (isFinding(decisive(outcome.judgements).verdict))
        excuseInvalidProgram(testCase, outcome);
      recordVerdict(record, outcome.judgements);
      record.changed = outcome.changed;
      record.seconds = seconds;
      record.rejected = isRejectedByTool(stream, outcome.run);
      if (record.rejected || ((record.isMutant || stream.seeds) &&
                              record.cause == Cause::InvalidSource))
        record.verdict = Verdict::Unsupported;
      metError |= record.verdict == Verdict::Error;
      if (outcome.changed && record.index % changesEvery == 0)
        record.changes = changesBetween(*testCase.program, *outcome.run.output);
      if (isFinding(record.verdict))
        failures.push_back(failedCaseOf(stream, record, testCase,
                                        std::move(outcome),
                                        range.needsText || !sharesProcess));
    }
    if (stream.guide)
      stream.guide->endCase(log.records[first], cases.front(), judge);
    Clock::time_point failedAt = Clock::now();
    if (stream.guide && cases.size() == 1 && !failures.empty() &&
        !range.isRerun)
      failures.front().newCode = stream.guide->newCode();
    if (sharesProcess && !failures.empty()) {
      assert(cases.size() == 1 && "only a tool takes batches");
      traceFailure(judge.runner(), cases.front(), range.footprints,
                   failures.front());
      log.tracingSeconds += secondsSince(failedAt);
    }
    // What looks like our own fault may be that of an earlier case's pass.
    if (metError && sharesProcess)
      suspectDamage();
    if (metError || !failures.empty() || log.mustStop)
      break;
    log.done = log.end;
    noteWorkDone();
  }
  return failures;
}
