#include "fuzz-targets/campaign/CaseLoop.h"

#include "fuzz-targets/scheduling/Guide.h"
#include "oracles/judge/Structure.h"
#include "passes/ir/Diagnostics.h"
#include "passes/pipeline/Pipeline.h"
#include "reducer/search/Shape.h"

#include "mlir/IR/Verifier.h"

using namespace assay;

void assay::recordVerdict(CaseRecord &record,
                          llvm::ArrayRef<Judgement> judgements) {
  const Judgement &judgement = decisive(judgements);
  record.verdict = judgement.verdict;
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
                      const Assignment &work, unsigned position,
                      CaseRecord &record) {
  enterPhase(Phase::Generate);
  record = {};
  record.index = work.index(position);
  record.generator = stream.pick(record.index, work.weights);
  Case testCase =
      stream.generate(record.index, record.generator, judge.context());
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
static Failure failureOf(const CaseStream &stream, const Judge &judge,
                         const Assignment &work, unsigned position,
                         const Case &testCase, Outcome outcome) {
  uint64_t index = work.index(position);
  Failure failure{.position = position,
                  .traits = traitsOf(*testCase.program, testCase.pipeline),
                  .ops = countOps(*testCase.program)};
  if (work.needsText || stream.guide || stream.samplesStructure(index) ||
      judge.toolchain().isExternal()) {
    failure.text = textOfCase(stream, index, testCase);
    failure.report = reportOf(std::move(outcome));
  } else {
    failure.report.judgements = std::move(outcome.judgements);
  }
  return failure;
}

std::vector<Failure> assay::runCaseLoop(const CaseStream &stream, Judge &judge,
                                        const Assignment &work,
                                        unsigned batchSize, Ledger &ledger) {
  constexpr unsigned changesEvery = 8;
  std::vector<Failure> failures;
  std::vector<Case> cases;
  bool metError = false;
  while (failures.empty() && !metError && ledger.done < work.count) {
    if (stream.guide)
      stream.guide->beginCase(work.index(ledger.done), judge.runner());
    Clock::time_point start = Clock::now();
    unsigned first = ledger.done;
    unsigned end = std::min(first + batchSize, work.count);
    cases.clear();
    for (unsigned position = first; position < end; ++position)
      cases.push_back(
          startCase(stream, judge, work, position, ledger.records[position]));
    if (stream.guide && stream.guide->isRepeat())
      continue;

    enterPhase(Phase::Judge);
    std::vector<Outcome> outcomes = judge.judge(
        cases, judge.defaults, [&](size_t offset, JudgeOptions &options) {
          CaseRecord &record = ledger.records[first + offset];
          if (stream.guide)
            stream.guide->endPasses(judge.runner());
          record.usedSolver = work.usesSolver(record.index);
          options.refinement.useSolver = record.usedSolver;
        });

    double seconds = secondsSince(start) / cases.size();
    for (auto [offset, testCase, outcome] : llvm::enumerate(cases, outcomes)) {
      CaseRecord &record = ledger.records[first + offset];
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
      if (record.rejected)
        record.verdict = Verdict::Unsupported;
      metError |= record.verdict == Verdict::Error;
      if (outcome.changed && record.index % changesEvery == 0)
        record.changes = changesBetween(*testCase.program, *outcome.run.output);
      if (isFinding(record.verdict))
        failures.push_back(failureOf(stream, judge, work, first + offset,
                                     testCase, std::move(outcome)));
    }
    if (stream.guide)
      stream.guide->endCase(ledger.records[first]);
    ledger.done = end;
  }
  return failures;
}
