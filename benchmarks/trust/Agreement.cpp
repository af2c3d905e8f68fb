#include "benchmarks/trust/Trials.h"

using namespace assay;

/// `reason` without its place, and cut short.
static std::string gistOfObstacle(llvm::StringRef reason) {
  constexpr size_t longest = 110;
  return reason.split(" at ").first.take_front(longest).str();
}

static Trial auditModule(Judge &judge, mlir::ModuleOp module, uint64_t seed) {
  Judgement judgement = judge.checker()
                            .check(module, module,
                                   {.effort = Effort::Campaign,
                                    .useSolver = false,
                                    .judgesUnchanged = true,
                                    .seed = seed,
                                    .entry = "f",
                                    .native = NativeUse::All})
                            .front();
  if (!judgement.native)
    return {Trial::Skipped, verdictName(judgement.verdict).str()};
  auto [status, detail, faultyPass] = *judgement.native;
  std::string name = nativeStatusName(status).str();
  if (status == NativeOpinion::Agrees)
    return {Trial::Passed, name};
  if (status == NativeOpinion::NotAudited &&
      llvm::StringRef(detail).contains(" dies: "))
    return {Trial::Skipped, "the compiler dies", detail, printModule(module)};
  if (status == NativeOpinion::NotAudited)
    return {Trial::Skipped, gistOfObstacle(detail)};
  // The interpreter tells a lowering's fault from its own.
  return {status == NativeOpinion::LoweringFault ? Trial::Silent
                                                 : Trial::Failed,
          name, detail, printModule(module)};
}

Trial assay::tryProgram(Judge &judge, const Case &testCase, uint64_t seed) {
  return auditModule(judge, *testCase.program, seed);
}

Trial assay::tryOutput(Judge &judge, const Case &testCase, uint64_t seed) {
  PassRun run = std::move(judge.runner().run(testCase).front());
  if (run.status != PassRun::Status::Done ||
      areSameModule(*testCase.program, *run.output))
    return {Trial::Skipped, "the passes give no new program"};
  return auditModule(judge, *run.output, seed);
}
