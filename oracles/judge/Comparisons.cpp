#include "oracles/judge/Comparisons.h"

#include "oracles/judge/StepLog.h"
#include "passes/catalogue/Catalogue.h"
#include "passes/pipeline/Pipeline.h"

using namespace assay;

const Judgement *Comparison::find(llvm::StringRef function) const {
  if (auto known = numbers.find(function); known != numbers.end())
    return &judgements[known->second];
  return isOfWholeModule() && !isFinding(judgements.front().verdict)
             ? &judgements.front()
             : nullptr;
}

mlir::ModuleOp Comparisons::program(size_t number) const {
  if (number == 0)
    return stages.toolSource ? *stages.toolSource : *testCase.program;
  return number > numChanges() ? *stages.otherOutput
                               : *stages.changes[number - 1].program;
}

std::vector<Judgement> Comparisons::compare(Span span) {
  Liberties liberties;
  if (span.to > numChanges())
    liberties = libertiesOf(testCase);
  for (size_t at = span.from; at < std::min(span.to, numChanges()); ++at)
    grant(liberties, libertiesAfter(at));
  JudgeOptions asked = given;
  RefinementOptions &refinement = asked.refinement;
  if (span.isQuick)
    refinement.effort = Effort::Campaign;
  auto ask = [&] {
    enterPhase(Phase::Judge);
    return judge.compare(program(span.from), program(span.to), liberties,
                         asked);
  };
  std::vector<Judgement> judgements = ask();
  if (span.from == 0)
    return judgements;

  // An earlier step may have changed the signature that the given input fits.
  auto isError = [](const Judgement &each) {
    return each.verdict == Verdict::Error;
  };
  if (!refinement.arguments.empty() && llvm::any_of(judgements, isError)) {
    refinement.arguments.clear();
    judgements = ask();
  }
  for (Judgement &judgement : judgements)
    if (isError(judgement))
      judgement.verdict = Verdict::Unsupported;
  return judgements;
}

std::optional<Step> Comparisons::stepOf(Span span) const {
  if (span.to == 0)
    return std::nullopt;
  if (span.to > numChanges()) {
    Pipeline pipeline = llvm::cantFail(Pipeline::parse(testCase.pipeline));
    std::vector<const PipelineElement *> passes = pipeline.passes();
    return Step{0, static_cast<unsigned>(passes.size() - 1),
                passes.back()->name};
  }
  Step step = stages.changes[span.to - 1].step;
  step.first = stages.changes[span.from].step.first;
  return step;
}

const Comparison &Comparisons::of(Span span) {
  auto [entry, isNew] = made.try_emplace(span);
  Comparison &result = entry->second;
  if (!isNew)
    return result;
  // Starting again is worth its time only if there is a finding to save.
  hasGivenUp |= judge.log && !judge.log->begin(hasMetFinding || stages.failure
                                                   ? StepLog::Work::Comparison
                                                   : StepLog::Work::Other);
  if (hasGivenUp)
    result.judgements = {{.verdict = Verdict::Inconclusive}};
  else
    result.judgements = compare(span);
  if (judge.log)
    judge.log->end();

  for (auto [number, judgement] : llvm::enumerate(result.judgements)) {
    bool isWrong = isFinding(judgement.verdict);
    hasMetFinding |= isWrong;
    if (isWrong || isUndecided(judgement.verdict))
      judgement.step = stepOf(span);
    auto [known, isFirst] =
        result.numbers.try_emplace(judgement.function, number);
    if (!isFirst && isWrong)
      known->second = number;
  }
  return result;
}
