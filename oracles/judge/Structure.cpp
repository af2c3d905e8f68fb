#include "oracles/judge/Structure.h"

#include "oracles/invariants/RoundTrips.h"
#include "oracles/invariants/UseLists.h"
#include "passes/catalogue/Catalogue.h"
#include "passes/pipeline/Pipeline.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/InitAllDialects.h"

using namespace mlir;
using namespace assay;

namespace {
/// Each check gives a finding, or nothing.
class StructureCheck {
public:
  StructureCheck(Judge &judge, const Case &testCase, Outcome &outcome,
                 const JudgeOptions &options)
      : judge(judge), testCase(testCase), outcome(outcome),
        source(outcome.run.source ? *outcome.run.source : *testCase.program),
        options(options) {}

  std::optional<Judgement> checkAll();

private:
  std::optional<Judgement> checkCopies(ModuleOp module);
  std::optional<Judgement> checkUseLists(ModuleOp output);
  std::optional<Judgement> checkRepeat(ModuleOp again);
  std::optional<Judgement> checkOrder(uint64_t seed);

  PassRun runAgain() { return std::move(judge.runner().run(testCase).front()); }
  std::optional<Judgement> findMiscompile(ModuleOp first, ModuleOp second,
                                          const Liberties &liberties,
                                          const JudgeOptions &asked);

  Judge &judge;
  const Case &testCase;
  Outcome &outcome;
  ModuleOp source;
  const JudgeOptions &options;
};
} // namespace

static Judgement brokenInvariant(Cause cause, const CopyFault &fault) {
  Judgement finding{.verdict = Verdict::BrokenInvariant, .cause = cause};
  if (cause != Cause::Repeat)
    finding.op = fault.op;
  finding.reason = structuralCause(finding) + ": " +
                   (finding.op.empty() ? "at " + fault.op + ", " : "") +
                   fault.what;
  return finding;
}

std::optional<Judgement>
StructureCheck::findMiscompile(ModuleOp first, ModuleOp second,
                               const Liberties &liberties,
                               const JudgeOptions &asked) {
  for (Judgement &judgement :
       judge.compare(first, second, liberties, asked.forCase(testCase)))
    if (judgement.verdict == Verdict::Miscompile)
      return std::move(judgement);
  return std::nullopt;
}

std::optional<Judgement> StructureCheck::checkCopies(ModuleOp module) {
  if (!judge.runner().sharesProcess())
    return std::nullopt;
  auto counts = [&](const std::optional<CopyFault> &fault) {
    if (!fault || options.checksOpsOfMLIR)
      return fault.has_value();
    DialectRegistry ofMLIR;
    registerAllDialects(ofMLIR);
    return !ofMLIR.getDialectAllocator(StringRef(fault->op).split('.').first);
  };
  if (std::optional<CopyFault> fault = findRoundTripFault(module);
      counts(fault))
    return brokenInvariant(Cause::RoundTrip, *fault);
  IRMapping mapping;
  OwningOpRef<ModuleOp> copy = cast<ModuleOp>(module->clone(mapping));
  if (std::optional<CopyFault> fault = findCloneFault(module, *copy, mapping);
      counts(fault))
    return brokenInvariant(Cause::Clone, *fault);

  JudgeOptions quick{{.effort = Effort::Campaign,
                      .useSolver = false,
                      .judgesUnchanged = true}};
  std::optional<Judgement> wrong = findMiscompile(module, *copy, {}, quick);
  if (!wrong || findMiscompile(module, module, {}, quick))
    return std::nullopt;
  return brokenInvariant(Cause::Clone,
                         {module->getName().getStringRef().str(),
                          "@" + wrong->function + " behaves otherwise"});
}

std::optional<Judgement> StructureCheck::checkUseLists(ModuleOp output) {
  if (std::optional<std::string> fault = findUseListFault(output))
    return Judgement{.verdict = Verdict::BrokenInvariant,
                     .reason = "use lists: " + *fault};
  return std::nullopt;
}

std::optional<Judgement> StructureCheck::checkRepeat(ModuleOp again) {
  if (!findDifference(*outcome.run.output, again))
    return std::nullopt;
  // A pass object may count across runs, which no user of a tool would see. The
  // outputs are kept, so that each run works at other addresses.
  constexpr unsigned maxRuns = 6;
  std::vector<PassRun> runs;
  while (runs.size() < maxRuns) {
    judge.runner().forgetPasses(testCase.pipeline);
    PassRun &last = runs.emplace_back(runAgain());
    if (last.status != PassRun::Status::Done)
      break;
    if (auto fault = findDifference(*runs.front().output, *last.output))
      return brokenInvariant(Cause::Repeat, *fault);
  }
  return std::nullopt;
}

std::optional<Judgement> StructureCheck::checkOrder(uint64_t seed) {
  using Status = PassRun::Status;
  OwningOpRef<ModuleOp> program = source.clone();
  reorderUseLists(*program, seed);
  std::optional<PassRun> run =
      judge.runner().runKeepingUseOrder(std::move(program), testCase.pipeline);
  if (!run)
    return std::nullopt;
  std::optional<Judgement> finding;
  if (run->status != Status::Done) {
    finding = judgementOfFailure(*run);
  } else if (finding = checkUseLists(*run->output);
             !finding && findDifference(*outcome.run.output, *run->output)) {
    Liberties liberties = libertiesOf(testCase);
    finding = findMiscompile(source, *run->output, liberties, options);
    // Step by step, the judge may have excused what the usual order gives too.
    if (finding &&
        findMiscompile(source, *outcome.run.output, liberties, options))
      return std::nullopt;
  }
  if (!finding || !isFinding(finding->verdict))
    return std::nullopt;
  finding->assumptions.push_back(
      std::string("the passes got the use lists of the input ") +
      (seed == 0 ? "reversed" : "shuffled"));
  std::swap(run->source, outcome.run.source);
  outcome.run = std::move(*run);
  outcome.changed &= outcome.run.status == Status::Done;
  return finding;
}

std::optional<Judgement> StructureCheck::checkAll() {
  if (std::optional<Judgement> finding = checkCopies(source))
    return finding;
  if (outcome.run.status != PassRun::Status::Done || !outcome.run.output)
    return std::nullopt;
  ModuleOp output = *outcome.run.output;
  if (std::optional<Judgement> finding = checkUseLists(output))
    return finding;
  if (outcome.changed)
    if (std::optional<Judgement> finding = checkCopies(output))
      return finding;

  // The runs of a fork server are all alike.
  if (!judge.runner().sharesProcess())
    judge.runner().forgetPasses(testCase.pipeline);
  PassRun again = runAgain();
  if (again.status != PassRun::Status::Done)
    return std::nullopt;
  std::optional<Judgement> finding = checkUseLists(*again.output);
  if (!finding)
    finding = checkRepeat(*again.output);
  constexpr uint64_t orders = 3;
  for (uint64_t seed = 0; !finding && seed < orders; ++seed)
    finding = checkOrder(seed);
  return finding;
}

void assay::checkStructure(Judge &judge, const Case &testCase, Outcome &outcome,
                           const JudgeOptions &options) {
  Verdict verdict = decisive(outcome.judgements).verdict;
  if (isFinding(verdict) || verdict == Verdict::Error)
    return;
  enterPhase(Phase::Judge);
  std::optional<Judgement> finding =
      StructureCheck(judge, testCase, outcome, options).checkAll();
  if (!finding)
    return;
  if (auto names = passNames(testCase.pipeline);
      names.size() == 1 && !blamesOp(*finding))
    finding->pass = names.front();
  llvm::erase_if(outcome.judgements, [&](const Judgement &judgement) {
    return judgement.function == finding->function;
  });
  outcome.judgements.insert(outcome.judgements.begin(), std::move(*finding));
}
