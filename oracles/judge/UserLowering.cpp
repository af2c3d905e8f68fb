#include "oracles/judge/UserLowering.h"

#include "passes/ir/Link.h"
#include "passes/pipeline/Pipeline.h"
#include "passes/runners/LocalRunner.h"

using namespace assay;

UserLowering::UserLowering(LoweringOptions options, const Toolchain &toolchain,
                           Runner &runner, mlir::MLIRContext &context)
    : options(std::move(options)), toolchain(toolchain), runner(runner),
      context(context) {}

static llvm::Error errorOfFlag(llvm::StringRef flag, const llvm::Twine &what) {
  return llvm::createStringError(flag + ": " + what);
}

llvm::Error UserLowering::prepare() {
  if (isPrepared)
    return llvm::Error::success();
  llvm::Expected<Pipeline> pipeline = Pipeline::parse(options.pipeline);
  if (!pipeline && !options.pipeline.empty())
    return errorOfFlag("--lower-with", llvm::toString(pipeline.takeError()));
  Pipeline whole =
      llvm::expectedToOptional(std::move(pipeline)).value_or(Pipeline());
  std::vector<const PipelineElement *> passes = whole.passes();
  size_t own = llvm::find_if(passes,
                             [&](const PipelineElement *pass) {
                               return toolchain.isExternal() &&
                                      !toolchain.hasPass(pass->name);
                             }) -
               passes.begin();
  stages.clear();
  if (own > 0)
    stages.emplace_back(&runner, whole.slice(0, own).str());
  if (own < passes.size()) {
    if (!linked)
      linked = makeLocalRunner(toolchain, context);
    stages.emplace_back(linked.get(), whole.slice(own, passes.size()).str());
  }
  for (auto &[place, stage] : stages)
    if (llvm::Error error = place->anchor(stage).takeError())
      return errorOfFlag("--lower-with", llvm::toString(std::move(error)));

  libraries.clear();
  for (PassRun &reading : runner.read(options.libraries)) {
    if (!reading.output)
      return errorOfFlag("--library", reading.reason);
    if (PassRun lowered = std::move(runPasses(*reading.output).front());
        lowered.status == PassRun::Status::Done)
      libraries.push_back(std::move(lowered.output));
    libraries.push_back(std::move(reading.output));
  }
  isPrepared = true;
  return llvm::Error::success();
}

std::vector<PassRun>
UserLowering::runPasses(llvm::ArrayRef<mlir::ModuleOp> programs) {
  std::vector<PassRun> results(programs.size());
  for (auto [program, result] : llvm::zip(programs, results))
    result.output = mlir::ModuleOp(program).clone();
  for (auto &[place, stage] : stages) {
    std::vector<Case> cases;
    std::vector<PassRun *> open;
    for (PassRun &result : results)
      if (result.status == PassRun::Status::Done) {
        cases.push_back({std::move(result.output), stage});
        open.push_back(&result);
      }
    for (auto [result, run] : llvm::zip(open, place->run(cases, Phase::Judge)))
      *result = std::move(run);
  }
  return results;
}

void UserLowering::prefetch(llvm::ArrayRef<mlir::ModuleOp> programs) {
  prefetched.clear();
  if (!llvm::errorToBool(prepare()))
    for (auto [program, result] : llvm::zip(programs, runPasses(programs)))
      prefetched[printGeneric(program)] = std::move(result);
}

llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>>
UserLowering::lower(mlir::ModuleOp program) {
  if (llvm::Error error = prepare())
    return error;
  auto known = prefetched.empty() ? prefetched.end()
                                  : prefetched.find(printGeneric(program));
  PassRun own;
  if (known == prefetched.end())
    own = std::move(runPasses(program).front());
  const PassRun &run = known == prefetched.end() ? own : known->second;
  if (run.status != PassRun::Status::Done)
    return llvm::createStringError("--lower-with fails: " + run.reason);
  mlir::OwningOpRef<mlir::ModuleOp> result = run.output.get().clone();
  if (llvm::Error error = linkLibraries(
          *result, llvm::map_to_vector(libraries, [](const auto &library) {
            return library.get();
          })))
    return errorOfFlag("--library", llvm::toString(std::move(error)));
  return result;
}
