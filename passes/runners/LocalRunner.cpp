#include "passes/runners/LocalRunner.h"

#include "passes/ir/Diagnostics.h"
#include "passes/ir/Surgery.h"
#include "passes/pipeline/Suggestion.h"
#include "passes/runners/Nesting.h"

#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Rewrite/PatternApplicator.h"

using namespace assay;

namespace {
class LocalRunner : public Runner {
public:
  LocalRunner(const Toolchain &toolchain, mlir::MLIRContext &context)
      : context(context), nester(toolchain,
                                 [this](const std::string &pipeline) {
                                   return complaintAbout(pipeline);
                                 }),
        hidesLocations(toolchain.options().hidesLocations) {
    context.registerActionHandler([this](llvm::function_ref<void()> perform,
                                         const mlir::tracing::Action &action) {
      handleAction(perform, action);
    });
  }
  ~LocalRunner() override { context.registerActionHandler(nullptr); }

  std::vector<PassRun> read(llvm::ArrayRef<Source> sources) override;
  std::vector<PassRun> run(llvm::ArrayRef<Case> cases, Phase phase) override;
  std::optional<PassRun>
  runKeepingUseOrder(mlir::OwningOpRef<mlir::ModuleOp> program,
                     llvm::StringRef pipeline) override;
  void forgetPasses(llvm::StringRef pipeline) override {
    managers.erase(pipeline);
  }
  llvm::Expected<std::string> anchor(llvm::StringRef pipeline) override;
  unsigned batchSize() const override { return 1; }
  bool sharesProcess() const override { return true; }
  bool lacksDialect(llvm::StringRef dialect) const override {
    return !context.getDialectRegistry().getDialectAllocator(dialect);
  }
  bool observe(ActionObserver next) override {
    observer = std::move(next);
    return true;
  }

  void limitPatterns(std::optional<size_t> count) override {
    patternLimit = count;
  }

private:
  /// The pass manager verifies between the end of a pass's action and this.
  struct VerifierEnd : mlir::PassInstrumentation {
    explicit VerifierEnd(bool &verifying) : verifying(verifying) {}
    void runAfterPass(mlir::Pass *, mlir::Operation *) override {
      verifying = false;
    }
    void runAfterPassFailed(mlir::Pass *, mlir::Operation *) override {
      verifying = false;
    }
    bool &verifying;
  };

  llvm::Expected<std::unique_ptr<mlir::PassManager>>
  build(llvm::StringRef nested);
  llvm::Expected<mlir::PassManager *> managerFor(llvm::StringRef pipeline);
  PassRun runOne(mlir::OwningOpRef<mlir::ModuleOp> module,
                 llvm::StringRef pipeline, Phase phase);
  std::string complaintAbout(const std::string &nested);
  void handleAction(llvm::function_ref<void()> perform,
                    const mlir::tracing::Action &action);
  void noteError(const mlir::Diagnostic &diagnostic, PassRun &result) const;

  mlir::MLIRContext &context;
  PassNester nester;
  llvm::StringMap<std::unique_ptr<mlir::PassManager>> managers;
  ActionObserver observer;
  bool hidesLocations;
  std::optional<size_t> patternLimit;
  size_t patternsTried = 0;
  /// The pass that runs, or else the last one that ran.
  llvm::StringRef currentPass;
  /// How many named passes are running inside each other.
  unsigned passDepth = 0;
  bool verifying = false;
  bool onlySettingUp = false;
};
} // namespace

void LocalRunner::handleAction(llvm::function_ref<void()> perform,
                               const mlir::tracing::Action &action) {
  if (onlySettingUp ||
      (patternLimit && action.getTag() == mlir::ApplyPatternAction::tag &&
       ++patternsTried > *patternLimit))
    return;
  auto *execution = llvm::dyn_cast<mlir::PassExecutionAction>(&action);
  // The adaptors that run a nest have no name. A pass that another one runs, as
  // the inliner does, is not in the pipeline, so the outer one answers for it.
  llvm::StringRef name = execution ? execution->getPass().getArgument() : "";
  if (!name.empty() && passDepth++ == 0)
    notePass(currentPass = name);
  if (observer)
    observer(perform, action);
  else
    perform();
  passDepth -= !name.empty();
  verifying |= execution != nullptr;
}

/// A pass manager looks up the op of each nest once, so a first case without
/// that op's dialect would spoil it for all later ones.
static void loadAnchorDialects(llvm::ArrayRef<PipelineElement> elements,
                               mlir::MLIRContext &context) {
  for (const PipelineElement &element : elements)
    if (element.isNest) {
      context.getOrLoadDialect(llvm::StringRef(element.name).split('.').first);
      loadAnchorDialects(element.children, context);
    }
}

/// MLIR takes a nest on a misspelt op, and then never runs it.
static llvm::Error checkAnchors(llvm::ArrayRef<PipelineElement> elements,
                                mlir::MLIRContext &context) {
  for (const PipelineElement &element : elements) {
    if (llvm::Error error = checkAnchors(element.children, context))
      return error;
    llvm::StringRef name = element.name;
    if (!element.isNest || context.isOperationRegistered(name))
      continue;
    mlir::Dialect *dialect = context.getLoadedDialect(name.split('.').first);
    if (!dialect || dialect->allowsUnknownOperations())
      continue;
    std::vector<llvm::StringRef> known;
    for (mlir::RegisteredOperationName op : context.getRegisteredOperations())
      if (&op.getDialect() == dialect)
        known.push_back(op.getStringRef());
    return llvm::createStringError("unknown op '" + name + "' in the pipeline" +
                                   didYouMean(name, known));
  }
  return llvm::Error::success();
}

llvm::Expected<std::string> LocalRunner::anchor(llvm::StringRef pipeline) {
  llvm::Expected<std::string> nested = nester.nestAndTry(pipeline);
  if (auto parsed = llvm::expectedToOptional(Pipeline::parse(pipeline));
      nested && parsed)
    if (llvm::Error error = checkAnchors(parsed->elements, context))
      return error;
  return nested;
}

llvm::Expected<std::unique_ptr<mlir::PassManager>>
LocalRunner::build(llvm::StringRef nested) {
  if (auto pipeline = llvm::expectedToOptional(Pipeline::parse(nested)))
    loadAnchorDialects(pipeline->elements, context);
  std::string complaint;
  llvm::raw_string_ostream stream(complaint);
  mlir::FailureOr<mlir::OpPassManager> parsed =
      mlir::parsePassPipeline(nested, stream);
  if (mlir::failed(parsed))
    return llvm::createStringError(llvm::StringRef(complaint).trim());
  auto manager = std::make_unique<mlir::PassManager>(&context);
  static_cast<mlir::OpPassManager &>(*manager) = std::move(*parsed);
  manager->addInstrumentation(std::make_unique<VerifierEnd>(verifying));
  return manager;
}

std::string LocalRunner::complaintAbout(const std::string &nested) {
  auto manager = build(nested);
  if (!manager)
    return llvm::toString(manager.takeError());
  FirstError error(context);
  mlir::OwningOpRef<mlir::ModuleOp> empty =
      mlir::ModuleOp::create(mlir::UnknownLoc::get(&context));
  onlySettingUp = true;
  std::ignore = (*manager)->run(*empty);
  onlySettingUp = false;
  return error.text;
}

llvm::Expected<mlir::PassManager *>
LocalRunner::managerFor(llvm::StringRef pipeline) {
  if (auto known = managers.find(pipeline); known != managers.end())
    return known->second.get();
  // Random options make endlessly many pipelines.
  constexpr unsigned maxManagers = 256;
  if (managers.size() >= maxManagers)
    managers.clear();
  enterPhase(Phase::Read);
  llvm::Expected<std::string> nested = nester.nest(pipeline);
  if (!nested)
    return nested.takeError();
  auto manager = build(*nested);
  if (!manager)
    return manager.takeError();
  return (managers[pipeline] = std::move(*manager)).get();
}

void LocalRunner::noteError(const mlir::Diagnostic &diagnostic,
                            PassRun &result) const {
  using Status = PassRun::Status;
  std::string message = diagnostic.str();
  Status status = Status::Declined;
  if (size_t at = message.find(brokenInvariantPrefix);
      at != std::string::npos) {
    status = Status::BrokenInvariant;
    message.erase(0, at + brokenInvariantPrefix.size());
  } else if (verifying) {
    status = Status::InvalidIR;
  } else if (passDepth == 0 && isPipelineError(message)) {
    status = Status::Error;
  }
  // A pass may report an error and go on, so a later one can matter more.
  if (result.status != Status::Done &&
      (result.status != Status::Declined ||
       (status == Status::Declined && result.pass == currentPass)))
    return;
  result.status = status;
  result.pass = currentPass;
  result.reason = std::move(message);
}

PassRun LocalRunner::runOne(mlir::OwningOpRef<mlir::ModuleOp> module,
                            llvm::StringRef pipeline, Phase phase) {
  using Status = PassRun::Status;
  llvm::Expected<mlir::PassManager *> manager = managerFor(pipeline);
  if (!manager)
    return {Status::Error, "", llvm::toString(manager.takeError())};

  PassRun result;
  mlir::ScopedDiagnosticHandler handler(&context, [&](mlir::Diagnostic &note) {
    if (note.getSeverity() == mlir::DiagnosticSeverity::Error)
      noteError(note, result);
  });
  // The dialect keeps the scripts that an earlier run has preloaded.
  if (auto *dialect =
          context.getLoadedDialect<mlir::transform::TransformDialect>())
    if (mlir::ModuleOp library = dialect->getLibraryModule())
      library.getBody()->clear();
  // A verdict names the line of its function, which is the same on both sides.
  if (hidesLocations)
    dropLocations(*module, /*keepsSymbols=*/true);
  currentPass = "";
  patternsTried = 0;
  verifying = false;
  enterPhase(phase);
  bool succeeded = mlir::succeeded((*manager)->run(*module));

  if (succeeded && result.status == Status::Declined)
    result = {};
  else if (!succeeded && result.status == Status::Done)
    result = {Status::Declined, currentPass.str(),
              "the pass failed without a diagnostic"};
  if (result.status == Status::Done || result.status == Status::InvalidIR)
    result.output = std::move(module);
  return result;
}

std::vector<PassRun> LocalRunner::run(llvm::ArrayRef<Case> cases, Phase phase) {
  Phase previous = enterPhase(Phase::Judge);
  std::vector<PassRun> results;
  for (const Case &testCase : cases) {
    results.push_back(
        runOne(testCase.program.get().clone(), testCase.pipeline, phase));
    enterPhase(previous);
  }
  return results;
}

std::optional<PassRun>
LocalRunner::runKeepingUseOrder(mlir::OwningOpRef<mlir::ModuleOp> program,
                                llvm::StringRef pipeline) {
  Phase previous = enterPhase(Phase::Judge);
  PassRun result = runOne(std::move(program), pipeline, Phase::Pass);
  enterPhase(previous);
  return result;
}

std::vector<PassRun> LocalRunner::read(llvm::ArrayRef<Source> sources) {
  Phase previous = enterPhase(Phase::Read);
  std::vector<PassRun> results(sources.size());
  for (auto [source, result] : llvm::zip(sources, results))
    if (llvm::Error error =
            parseSource(source, context).moveInto(result.output))
      result = {PassRun::Status::Error, "", llvm::toString(std::move(error))};
  enterPhase(previous);
  return results;
}

std::unique_ptr<Runner> assay::makeLocalRunner(const Toolchain &toolchain,
                                               mlir::MLIRContext &context) {
  registerPassesOfMLIR();
  return std::make_unique<LocalRunner>(toolchain, context);
}
