#include "oracles/Steps.h"

#include "passes/Catalogue.h"
#include "passes/Pipeline.h"

using namespace assay;

namespace {
/// One case on its way through its passes.
class Descent {
public:
  Descent(const Case &whole, bool isDivisible) : whole(whole) {
    if (isDivisible)
      pipeline = llvm::expectedToOptional(Pipeline::parse(whole.pipeline));
    numSteps = pipeline ? pipeline->passes().size() : 1;
  }

  bool isOver() const { return done == numSteps; }
  Case nextStep();
  void record(Judge &judge, Outcome step);

  Outcome outcome;

private:
  std::vector<Judgement> judgeAgainstSource(Judge &judge,
                                            mlir::ModuleOp output);

  const Case &whole;
  std::optional<Pipeline> pipeline;
  size_t done = 0, numSteps;
  /// The source as a tool understood it.
  mlir::OwningOpRef<mlir::ModuleOp> toolSource;
};
} // namespace

Case Descent::nextStep() {
  std::string passes =
      pipeline ? pipeline->slice(done, done + 1).str() : whole.pipeline;
  if (done == 0)
    return {whole.program.get().clone(), passes, whole.allowReassociation,
            whole.spelling};
  return {std::move(outcome.run.output), passes, whole.allowReassociation};
}

/// Empty if the passes so far allow no comparison.
std::vector<Judgement> Descent::judgeAgainstSource(Judge &judge,
                                                   mlir::ModuleOp output) {
  Liberties liberties =
      libertiesOf(*whole.program, pipeline->slice(0, done).str());
  if (liberties.trustsItsUser)
    return {};
  liberties.reassociates |= whole.allowReassociation;
  return judge.compare(toolSource ? *toolSource : *whole.program, output,
                       liberties);
}

static bool isUndecided(Verdict verdict) {
  return verdict >= Verdict::Undefined && verdict <= Verdict::Inconclusive;
}

void Descent::record(Judge &judge, Outcome step) {
  if (done++ == 0 && pipeline)
    toolSource = std::move(step.run.source);
  Judgement latest = decisive(step.judgements);
  bool hasFailed = step.run.status != PassRun::Status::Done;
  bool speaksForAll = outcome.judgements.empty();
  if (!hasFailed && outcome.changed && isUndecided(latest.verdict)) {
    std::vector<Judgement> spanning =
        judgeAgainstSource(judge, *step.run.output);
    if (!spanning.empty() && decisive(spanning).verdict < Verdict::Declined) {
      step.judgements = std::move(spanning);
      latest = decisive(step.judgements);
      speaksForAll = true;
    }
  }
  if (!speaksForAll) {
    const Judgement both[] = {decisive(outcome.judgements), latest};
    speaksForAll = hasFailed || &decisive(both) == &both[1];
  }
  if (speaksForAll)
    outcome.judgements = std::move(step.judgements);
  outcome.changed = !hasFailed && (outcome.changed || step.changed);
  outcome.run = std::move(step.run);
  if (hasFailed || isFinding(latest.verdict))
    done = numSteps;
  if (isOver() && pipeline)
    outcome.run.source = std::move(toolSource);
}

std::vector<Outcome>
assay::judgeByStep(Judge &judge, llvm::ArrayRef<Case> cases,
                   llvm::function_ref<bool(const Case &)> isDivisible,
                   llvm::function_ref<void(size_t)> prepare) {
  std::vector<Descent> descents;
  descents.reserve(cases.size());
  for (const Case &testCase : cases)
    descents.emplace_back(testCase, isDivisible(testCase));

  // All cases take a step together, which is faster in a tool.
  for (;;) {
    std::vector<size_t> numbers;
    std::vector<Case> steps;
    for (auto [number, descent] : llvm::enumerate(descents))
      if (!descent.isOver()) {
        numbers.push_back(number);
        steps.push_back(descent.nextStep());
      }
    if (steps.empty())
      break;
    auto prepareStep = [&](size_t position) {
      if (prepare)
        prepare(numbers[position]);
    };
    for (auto [position, step] :
         llvm::enumerate(judge.judge(steps, prepareStep))) {
      prepareStep(position);
      descents[numbers[position]].record(judge, std::move(step));
    }
  }

  std::vector<Outcome> outcomes;
  outcomes.reserve(cases.size());
  for (Descent &descent : descents)
    outcomes.push_back(std::move(descent.outcome));
  return outcomes;
}
