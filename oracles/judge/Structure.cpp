#include "oracles/judge/Structure.h"

#include "oracles/invariants/RoundTrips.h"
#include "oracles/invariants/UseLists.h"
#include "passes/catalogue/Catalogue.h"
#include "passes/pipeline/Pipeline.h"
#include "passes/runners/LocalRunner.h"

#include "mlir/IR/IRMapping.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace assay;

namespace {
/// Each check gives a finding, or nothing.
class StructureCheck {
public:
  StructureCheck(Judge &judge, const Case &testCase, Outcome &outcome)
      : judge(judge), testCase(testCase), outcome(outcome),
        source(outcome.run.source ? *outcome.run.source : *testCase.program),
        isExternal(judge.toolchain().isExternal()) {}

  std::optional<Judgement> checkAll();

private:
  std::optional<Judgement> checkCopies(ModuleOp module);
  std::optional<Judgement> checkUseLists(ModuleOp output);
  std::optional<Judgement> checkRepeat(ModuleOp again);
  std::optional<Judgement> checkOrder(uint64_t seed);

  PassRun runAgain(bool withNewPasses);
  std::optional<PassRun> runReordered(uint64_t seed);
  std::optional<Judgement> findMiscompile(ModuleOp first, ModuleOp second,
                                          const Liberties &liberties = {});

  Judge &judge;
  const Case &testCase;
  Outcome &outcome;
  ModuleOp source;
  bool isExternal;
};
} // namespace

static Judgement brokenInvariant(const Twine &reason) {
  return {.verdict = Verdict::BrokenInvariant, .reason = reason.str()};
}

PassRun StructureCheck::runAgain(bool withNewPasses) {
  if (isExternal)
    return std::move(judge.runner().run(testCase).front());
  return runInPlace(judge.runner(), source.clone(), testCase.pipeline,
                    withNewPasses);
}

std::optional<PassRun> StructureCheck::runReordered(uint64_t seed) {
  OwningOpRef<ModuleOp> program = source.clone();
  reorderUseLists(*program, seed);
  if (!isExternal)
    return runInPlace(judge.runner(), std::move(program), testCase.pipeline,
                      /*withNewPasses=*/false);
  // Only bytecode carries the order, and a tool must encode its ops as we do.
  bool isPortable = judge.toolchain().version() == LLVM_VERSION_STRING;
  program->walk([&](Operation *op) { isPortable &= op->isRegistered(); });
  std::optional<std::string> bytes =
      isPortable ? writeBytecode(*program) : std::nullopt;
  if (!bytes)
    return std::nullopt;
  Case reordered{std::move(program), testCase.pipeline, false, *bytes};
  return std::move(judge.runner().run(reordered).front());
}

std::optional<Judgement>
StructureCheck::findMiscompile(ModuleOp first, ModuleOp second,
                               const Liberties &liberties) {
  for (Judgement &judgement :
       judge.compare(first, second, liberties, judge.optionsFor(testCase)))
    if (judgement.verdict == Verdict::Miscompile)
      return std::move(judgement);
  return std::nullopt;
}

std::optional<Judgement> StructureCheck::checkCopies(ModuleOp module) {
  // The printers and the cloning of this process are not those of a tool.
  if (isExternal)
    return std::nullopt;
  if (std::optional<CopyFault> fault = findRoundTripFault(module))
    return brokenInvariant(roundTripFault + fault->op + ": " + fault->what);
  IRMapping mapping;
  OwningOpRef<ModuleOp> copy = cast<ModuleOp>(module->clone(mapping));
  if (std::optional<CopyFault> fault = findCloneFault(module, *copy, mapping))
    return brokenInvariant(cloneFault + fault->op + ": " + fault->what);

  llvm::SaveAndRestore quick(judge.options,
                             JudgeOptions{{.effort = Effort::Campaign,
                                           .useSolver = false,
                                           .judgesUnchanged = true}});
  std::optional<Judgement> wrong = findMiscompile(module, *copy);
  if (!wrong || findMiscompile(module, module))
    return std::nullopt;
  return brokenInvariant(cloneFault + module->getName().getStringRef() + ": @" +
                         wrong->function + " behaves otherwise");
}

std::optional<Judgement> StructureCheck::checkUseLists(ModuleOp output) {
  if (std::optional<std::string> fault = findUseListFault(output))
    return brokenInvariant(useListFault + *fault);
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
    PassRun &last = runs.emplace_back(runAgain(/*withNewPasses=*/true));
    if (last.status != PassRun::Status::Done)
      break;
    if (auto fault = findDifference(*runs.front().output, *last.output))
      return brokenInvariant(repeatFault + "at " + fault->op + ", " +
                             fault->what);
  }
  return std::nullopt;
}

std::optional<Judgement> StructureCheck::checkOrder(uint64_t seed) {
  using Status = PassRun::Status;
  std::optional<PassRun> run = runReordered(seed);
  if (!run)
    return std::nullopt;
  std::optional<Judgement> finding;
  if (run->status != Status::Done) {
    finding = judgementOfFailure(*run);
  } else if (finding = checkUseLists(*run->output);
             !finding && findDifference(*outcome.run.output, *run->output)) {
    Liberties liberties = libertiesOf(testCase);
    finding = findMiscompile(source, *run->output, liberties);
    // Step by step, the judge may have excused what the usual order gives too.
    if (finding && findMiscompile(source, *outcome.run.output, liberties))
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

  PassRun again = runAgain(/*withNewPasses=*/false);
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

void assay::checkStructure(Judge &judge, const Case &testCase,
                           Outcome &outcome) {
  Verdict verdict = decisive(outcome.judgements).verdict;
  if (isFinding(verdict) || verdict == Verdict::Error)
    return;
  enterPhase(Phase::Judge);
  std::optional<Judgement> finding =
      StructureCheck(judge, testCase, outcome).checkAll();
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
