#include "oracles/judge/Questions.h"

#include "oracles/judge/Structure.h"
#include "passes/catalogue/Catalogue.h"
#include "passes/pipeline/ScheduleSteps.h"

using namespace assay;

/// What `passes` make of a program that has been read, as if that were read.
static PassRun prepare(Runner &runner, const std::string &passes,
                       PassRun reading) {
  Case input{std::move(reading.output), passes, false,
             std::move(reading.spelling)};
  PassRun run = std::move(runner.run(input, Phase::Judge).front());
  if (run.status == PassRun::Status::Done)
    return {.output = std::move(run.output),
            .spelling = std::move(run.outputSpelling)};
  return {.status = run.status == PassRun::Status::Error
                        ? run.status
                        : PassRun::Status::Unprepared,
          .reason = "the passes before it fail: " + run.reason};
}

std::vector<PassRun> assay::readCaseTexts(Runner &runner,
                                          llvm::ArrayRef<CaseText> texts) {
  std::vector<Source> programs, schedules;
  for (const CaseText &text : texts) {
    programs.push_back(text.program);
    if (text.schedule)
      schedules.push_back(*text.schedule);
  }
  std::vector<PassRun> results = runner.read(programs);
  std::vector<PassRun> scripts = runner.read(schedules);
  auto script = scripts.begin();
  for (auto [text, result] : llvm::zip(texts, results)) {
    if (!text.schedule)
      continue;
    if (result.output && script->output) {
      embedSchedule(result.output, std::move(script->output));
      result.spelling.clear();
    } else if (result.output) {
      result = std::move(*script);
    }
    ++script;
  }
  for (auto [text, result] : llvm::zip(texts, results))
    if (result.output && !text.preparation.empty())
      result = prepare(runner, text.preparation, std::move(result));
  return results;
}

std::vector<CaseReport> assay::judgeCaseTexts(Judge &judge,
                                              llvm::ArrayRef<CaseText> texts,
                                              const JudgeOptions &options) {
  std::vector<PassRun> readings = readCaseTexts(judge.runner(), texts);
  std::vector<CaseReport> reports(texts.size());
  std::vector<Case> cases;
  std::vector<CaseReport *> pending;
  for (auto [text, reading, report] : llvm::zip(texts, readings, reports)) {
    if (!reading.output) {
      report.judgements = {judgementOfFailure(reading)};
      continue;
    }
    cases.push_back(toCase(text, std::move(reading.output)));
    cases.back().spelling = std::move(reading.spelling);
    pending.push_back(&report);
  }
  std::vector<Outcome> outcomes = judge.judge(cases, options);
  for (auto [report, testCase, outcome] : llvm::zip(pending, cases, outcomes)) {
    if (options.checksStructure ||
        asksForStructure(texts[report - reports.data()].program))
      checkStructure(judge, testCase, outcome, options);
    *report = reportOf(std::move(outcome));
  }
  return reports;
}

CaseReport assay::compareCaseTexts(Judge &judge, const CaseText &text,
                                   const Source &target,
                                   const JudgeOptions &options) {
  std::vector<PassRun> sides = readCaseTexts(judge.runner(), {text, {target}});
  if (!sides[0].output)
    return {{judgementOfFailure(sides[0])}};
  if (!sides[1].output) {
    Judgement failure = judgementOfFailure(sides[1]);
    if (failure.verdict == Verdict::Error)
      failure.cause = Cause::UnreadableTarget;
    return {{failure}};
  }
  Case source = toCase(text, std::move(sides[0].output));
  CaseReport report{judge.compare(*source.program, *sides[1].output,
                                  libertiesOf(source),
                                  options.forCase(source))};
  report.changed = decisive(report.judgements).verdict != Verdict::Unchanged;
  return report;
}

llvm::Expected<std::string> assay::loadCaseText(Judge &judge,
                                                const CaseText &text) {
  PassRun reading = std::move(readCaseTexts(judge.runner(), text).front());
  if (!reading.output)
    return llvm::createStringError(reading.reason);
  return judge.runner().sharesProcess() ? "" : printGeneric(*reading.output);
}

llvm::Expected<ResolvedPipeline>
assay::resolvePipelineText(Judge &judge, llvm::StringRef pipeline) {
  enterPhase(Phase::Read);
  llvm::Expected<std::string> anchored = judge.runner().anchor(pipeline);
  if (!anchored)
    return anchored.takeError();
  return ResolvedPipeline{*anchored, judge.toolchain().describe(*anchored)};
}

RunResult assay::interpretCaseText(Judge &judge, const CaseText &text) {
  Runner &runner = judge.runner();
  PassRun run = std::move(readCaseTexts(runner, text).front());
  if (run.output && !judge.defaults.lowering.empty())
    if (llvm::Error error =
            judge.lowering().lower(*run.output).moveInto(run.output))
      return {Verdict::Unsupported, llvm::toString(std::move(error))};
  if (run.status != PassRun::Status::Done)
    return {run.status == PassRun::Status::Error ? Verdict::Error
                                                 : Verdict::Unsupported,
            run.reason};
  const RefinementOptions &options = judge.defaults.refinement;
  llvm::Expected<RunResult> result = judge.checker().run(*run.output, options);
  if (!result)
    return {Verdict::Error, llvm::toString(result.takeError())};
  return std::move(*result);
}
