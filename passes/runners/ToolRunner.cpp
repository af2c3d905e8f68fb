#include "passes/runners/ToolRunner.h"

#include "passes/ir/Diagnostics.h"
#include "passes/ir/Surgery.h"
#include "passes/runners/Nesting.h"
#include "passes/runners/Nests.h"
#include "passes/runners/Tool.h"
#include "passes/runners/ToolOutput.h"
#include "passes/runners/VersionBridge.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

#include <map>

using namespace assay;

namespace {
class ToolRunner : public Runner {
public:
  ToolRunner(const Toolchain &toolchain, mlir::MLIRContext &context)
      : toolchain(toolchain), context(context),
        tool(toolchain.options(), toolchain.forkServer()),
        nester(toolchain, [this](const std::string &pipeline) {
          return tool.run({"--pass-pipeline=" + pipeline}, "module {}\n")
              .errors;
        }) {}

  std::vector<PassRun> read(llvm::ArrayRef<Source> sources) override;
  std::vector<PassRun> run(llvm::ArrayRef<Case> cases, Phase phase) override;
  std::optional<PassRun>
  runKeepingUseOrder(mlir::OwningOpRef<mlir::ModuleOp> program,
                     llvm::StringRef pipeline) override;
  void forgetPasses(llvm::StringRef) override { startsAfresh = true; }
  llvm::Expected<std::string> anchor(llvm::StringRef pipeline) override {
    return nester.nestAndTry(pipeline);
  }
  unsigned batchSize() const override { return 256; }
  bool sharesProcess() const override { return false; }
  bool lacksDialect(llvm::StringRef) const override { return false; }
  bool observe(ActionObserver) override { return false; }
  void observeTool(const ToolObserver &next) override { observer = next; }
  std::string runAside(const Case &testCase,
                       const std::vector<std::string> &further,
                       WatchedCode *code) override;
  void limitPatterns(std::optional<size_t> count) override {
    patternLimit = count;
  }

private:
  /// Some of the results of a call. Each holds its text in PassRun::spelling.
  using Group = llvm::SmallVector<PassRun *>;

  std::vector<ProgramRun> runGroup(const Group &group,
                                   std::vector<std::string> flags) const;
  mlir::OwningOpRef<mlir::ModuleOp> parseAnswer(const ProgramRun &answer,
                                                PassRun &result) const;
  void runPipeline(const std::string &pipeline, const Group &group,
                   bool isUnderTest);
  std::string spell(mlir::ModuleOp program, bool hidesLocations) const;
  std::vector<std::string> flagsFor(const std::string &pipeline) const;
  std::vector<mlir::OwningOpRef<mlir::ModuleOp>>
  runNested(const Group &group, std::vector<std::string> flags);
  void readBack(Group group, bool areFromFiles);
  void tryInNests(const std::string &pipeline, const Group &group,
                  bool allowsUnregistered);
  /// Lets the observer see the runs until the result is dropped.
  auto observed(const std::string &pipeline) {
    if (observer)
      tool.around = [this, &pipeline](auto perform) {
        observer(perform, pipeline);
      };
    return llvm::scope_exit([this] { tool.around = nullptr; });
  }

  const Toolchain &toolchain;
  mlir::MLIRContext &context;
  Tool tool;
  PassNester nester;
  llvm::StringMap<NestHistory> histories;
  ToolObserver observer;
  std::optional<size_t> patternLimit;
  bool startsAfresh = false;
};
} // namespace

static constexpr llvm::StringLiteral allowUnregisteredFlag =
    "--allow-unregistered-dialect";

static void fail(PassRun &result, PassRun::Status status, std::string reason,
                 PassRun::Lack lack = PassRun::Lack::Nothing) {
  result.status = status;
  result.reason = std::move(reason);
  result.lack = lack;
}

static std::string describeToolCrash(const ProgramRun &answer) {
  std::string text =
      answer.death ? answer.death->description
                   : "exited with status " + std::to_string(answer.status);
  if (std::string words = lastWords(answer.errors); !words.empty())
    text += ": " + words;
  return text;
}

static std::string describeToolFailure(const ProgramRun &answer) {
  return hasCrashed(answer) ? describeToolCrash(answer)
                            : firstToolError(answer.errors).message;
}

std::vector<ProgramRun>
ToolRunner::runGroup(const Group &group, std::vector<std::string> flags) const {
  std::vector<llvm::StringRef> texts;
  for (const PassRun *result : group)
    texts.emplace_back(result->spelling);
  flags.emplace_back("--mlir-print-op-generic");
  return tool.runEach(flags, texts);
}

mlir::OwningOpRef<mlir::ModuleOp>
ToolRunner::parseAnswer(const ProgramRun &answer, PassRun &result) const {
  auto module = parseToolOutput(answer.output, toolchain.version(), context);
  if (module)
    return std::move(*module);
  fail(result, PassRun::Status::VersionSkew,
       llvm::toString(module.takeError()));
  return nullptr;
}

std::vector<PassRun> ToolRunner::read(llvm::ArrayRef<Source> sources) {
  Phase previous = enterPhase(Phase::Read);
  std::vector<PassRun> results(sources.size());
  Group group;
  for (auto [source, result] : llvm::zip(sources, results)) {
    result.spelling = source.text;
    if (llvm::Error error = checkNesting(source))
      fail(result, PassRun::Status::Error, llvm::toString(std::move(error)));
    else
      group.push_back(&result);
  }

  std::vector<ProgramRun> answers =
      runGroup(group, {allowUnregisteredFlag.str()});
  Group respelled;
  for (auto [result, answer] : llvm::zip(group, answers)) {
    const Source &source = sources[result - results.data()];
    if (answer.status == 0) {
      result->output = parseAnswer(answer, *result);
      continue;
    }
    ToolError error = firstToolError(answer.errors);
    std::string place = source.file;
    if (error.line)
      place +=
          llvm::formatv(":{0}:{1}", error.line + source.line - 1, error.column);
    fail(*result, PassRun::Status::Error,
         place + ": " + describeToolFailure(answer));
    // The text may be in this MLIR's syntax, as that of a stored finding is.
    if (auto module = llvm::expectedToOptional(parseSource(source, context))) {
      result->spelling = printForVersion(**module, toolchain.version());
      respelled.push_back(result);
      if (isOtherVersion(toolchain.version()) && isFullyVerified(**module))
        result->status = PassRun::Status::VersionSkew;
    }
  }

  answers = runGroup(respelled, {allowUnregisteredFlag.str()});
  for (auto [result, answer] : llvm::zip(respelled, answers)) {
    if (answer.status != 0)
      continue;
    fail(*result, PassRun::Status::Done, "");
    result->output = parseAnswer(answer, *result);
  }
  enterPhase(previous);
  return results;
}

/// The text that the tool gets for a program that it has not read itself.
std::string ToolRunner::spell(mlir::ModuleOp program,
                              bool hidesLocations) const {
  mlir::OpPrintingFlags flags;
  // Without aliases, it can be nested in another.
  flags.useLocalScope(
      !program->getAttrDictionary()
           .walk([](mlir::OpaqueAttr) { return mlir::WalkResult::interrupt(); })
           .wasInterrupted());
  if (!hidesLocations)
    return printForVersion(program, toolchain.version(), flags);
  mlir::OwningOpRef<mlir::ModuleOp> copy = program.clone();
  dropLocations(*copy, /*keepsSymbols=*/false);
  return printForVersion(*copy, toolchain.version(), flags.enableDebugInfo());
}

std::vector<std::string>
ToolRunner::flagsFor(const std::string &pipeline) const {
  std::vector<std::string> flags = {allowUnregisteredFlag.str(),
                                    "--mlir-disable-threading",
                                    "--pass-pipeline=" + pipeline};
  if (patternLimit)
    flags.push_back(
        "--mlir-debug-counter=apply-pattern-skip=0,apply-pattern-count=" +
        std::to_string(*patternLimit));
  return flags;
}

std::string ToolRunner::runAside(const Case &testCase,
                                 const std::vector<std::string> &further,
                                 WatchedCode *code) {
  auto pipeline = llvm::expectedToOptional(nester.nest(testCase.pipeline));
  if (!pipeline)
    return "";
  std::vector<std::string> flags = further;
  llvm::append_range(flags, flagsFor(*pipeline));
  flags.emplace_back("--mlir-print-op-generic");
  return tool
      .run(flags, spell(*testCase.program, toolchain.options().hidesLocations),
           code)
      .output;
}

void ToolRunner::runPipeline(const std::string &pipeline, const Group &group,
                             bool isUnderTest) {
  using Status = PassRun::Status;
  std::vector<std::string> flags = flagsFor(pipeline);
  std::vector<ProgramRun> answers = runGroup(group, flags);
  Group refused;
  for (auto [result, answer] : llvm::zip(group, answers)) {
    llvm::StringRef errors = answer.errors;
    if (hasCrashed(answer)) {
      bool hung = answer.death && answer.death->cause == Death::Cause::Timeout;
      fail(*result, hung ? Status::Hang : Status::Crash,
           describeToolCrash(answer));
      if (isUnderTest)
        result->stack = tool.stackOf(answer, flags, result->spelling);
    } else if (errors.contains(brokenInvariantPrefix)) {
      fail(*result, Status::BrokenInvariant,
           errors.split(brokenInvariantPrefix).second.split('\n').first.str());
    } else if (answer.status == 0) {
      result->output = parseAnswer(answer, *result);
      result->outputSpelling = std::move(answer.output);
      // That is no matter of versions if the tool cannot read it either.
      if (ProgramRun again = result->output
                                 ? ProgramRun()
                                 : tool.run({allowUnregisteredFlag.str()},
                                            result->outputSpelling);
          again.status != 0) {
        fail(*result, Status::InvalidIR,
             "the tool cannot read its own output: " +
                 describeToolFailure(again));
        result->invalidOutput = std::move(result->outputSpelling);
      }
    } else if (isPipelineError(errors)) {
      fail(*result, Status::Error, errors.trim().str(), PassRun::Lack::Pass);
    } else if (errors.trim().empty()) {
      fail(*result, Status::Declined, "the pass failed without a diagnostic");
    } else {
      fail(*result, Status::Declined, firstToolError(errors).message);
      if (isUnderTest)
        refused.push_back(result);
    }
  }

  // A refusal and invalid output look alike, until the verifier is off.
  flags.emplace_back("--verify-each=false");
  answers = runGroup(refused, flags);
  for (auto [result, answer] : llvm::zip(refused, answers)) {
    if (answer.status != 0 && describeToolFailure(answer) == result->reason)
      continue;
    result->status = Status::InvalidIR;
    result->invalidOutput = std::move(answer.output);
  }
}

std::vector<mlir::OwningOpRef<mlir::ModuleOp>>
ToolRunner::runNested(const Group &group, std::vector<std::string> flags) {
  if (group.size() < 2)
    return std::vector<mlir::OwningOpRef<mlir::ModuleOp>>(group.size());
  // Random options make endlessly many pipelines.
  constexpr unsigned maxHistories = 1024;
  if (histories.size() > maxHistories)
    histories.clear();
  NestHistory &history = histories[llvm::join(flags, " ")];
  flags.emplace_back("--mlir-print-op-generic");
  return runInNests(
      llvm::map_to_vector(group,
                          [](const PassRun *result) -> llvm::StringRef {
                            return result->spelling;
                          }),
      [&](llvm::StringRef text) { return tool.run(flags, text); },
      toolchain.version(), context, history);
}

/// Gives each result the source as the tool understands it.
void ToolRunner::readBack(Group group, bool areFromFiles) {
  // A tool that lacks a dialect of a generated program must say so. One that
  // comes from a file may have ops of no dialect.
  std::vector<std::string> flags = {"--mlir-disable-threading"};
  if (areFromFiles)
    flags.emplace_back(allowUnregisteredFlag);
  for (auto [result, source] : llvm::zip(group, runNested(group, flags)))
    result->source = std::move(source);
  llvm::erase_if(group, [](const PassRun *result) { return *result->source; });
  for (auto [result, answer] : llvm::zip(group, runGroup(group, flags))) {
    if (answer.status == 0)
      result->source = parseAnswer(answer, *result);
    else
      fail(*result, PassRun::Status::VersionSkew,
           "the tool rejects the program: " + describeToolFailure(answer));
    if (!result->source)
      result->lack = PassRun::Lack::Dialect;
  }
}

/// Gives an output to those of `group` for which all goes well.
void ToolRunner::tryInNests(const std::string &pipeline, const Group &group,
                            bool allowsUnregistered) {
  std::vector<std::string> flags = flagsFor("builtin.module(" + pipeline + ")");
  if (!allowsUnregistered)
    llvm::erase(flags, allowUnregisteredFlag);
  auto watching = observed(pipeline);
  for (auto [result, output] : llvm::zip(group, runNested(group, flags))) {
    result->assumesSource = *output != nullptr;
    result->output = std::move(output);
  }
}

std::vector<PassRun> ToolRunner::run(llvm::ArrayRef<Case> cases, Phase phase) {
  llvm::SaveAndRestore served(
      tool.server, std::exchange(startsAfresh, false) ? nullptr : tool.server);
  bool hidesLocations = toolchain.options().hidesLocations;
  std::vector<PassRun> results(cases.size());
  auto caseOf = [&](const PassRun *result) -> const Case & {
    return cases[result - results.data()];
  };
  auto isOpen = [](const PassRun *result) {
    return result->status == PassRun::Status::Done && !result->output;
  };
  auto isOurs = [&](const PassRun *result) {
    return isOpen(result) && caseOf(result).spelling.empty();
  };
  // A tool of this version reads MLIR's own ops as this program does.
  auto isTrusted = [&](const PassRun *result) {
    return isOurs(result) && !hidesLocations &&
           toolchain.version() == LLVM_VERSION_STRING &&
           isFullyVerified(*caseOf(result).program);
  };
  auto those = [](const Group &group, auto fits) {
    return llvm::to_vector(llvm::make_filter_range(group, fits));
  };

  std::map<std::string, Group> byPipeline;
  for (auto [testCase, result] : llvm::zip(cases, results))
    if (llvm::Expected<std::string> pipeline = nester.nest(testCase.pipeline))
      byPipeline[*pipeline].push_back(&result);
    else
      fail(result, PassRun::Status::Error, llvm::toString(pipeline.takeError()),
           PassRun::Lack::Pass);

  Group unread;
  for (auto &[pipeline, group] : byPipeline) {
    for (PassRun *result : group)
      if (!hidesLocations || phase == Phase::Pass)
        result->spelling = isOurs(result) ? spell(*caseOf(result).program,
                                                  /*hidesLocations=*/false)
                                          : caseOf(result).spelling;
    tryInNests(pipeline, those(group, isTrusted), /*allowsUnregistered=*/false);
    if (phase == Phase::Pass)
      llvm::append_range(unread, those(group, isOurs));
  }
  readBack(unread, llvm::all_of(unread, [&](const PassRun *result) {
             return llvm::isa<mlir::FileLineColLoc>(
                 caseOf(result).program.get().getLoc());
           }));

  for (auto &[pipeline, group] : byPipeline) {
    for (PassRun *result : those(group, isOpen))
      if (hidesLocations)
        result->spelling = spell(*caseOf(result).program, hidesLocations);
    tryInNests(pipeline,
               those(group,
                     [&](const PassRun *result) {
                       return isOurs(result) && !isTrusted(result);
                     }),
               /*allowsUnregistered=*/true);
    auto watching = observed(pipeline);
    runPipeline(pipeline, those(group, isOpen), phase == Phase::Pass);
  }
  return results;
}

/// Only bytecode carries the order, and the tool must encode its ops as we do.
std::optional<PassRun>
ToolRunner::runKeepingUseOrder(mlir::OwningOpRef<mlir::ModuleOp> program,
                               llvm::StringRef pipeline) {
  Case ordered{std::move(program), pipeline.str()};
  llvm::raw_string_ostream bytes(ordered.spelling);
  if (toolchain.version() != LLVM_VERSION_STRING ||
      !isFullyVerified(*ordered.program) ||
      mlir::failed(mlir::writeBytecodeToFile(*ordered.program, bytes)))
    return std::nullopt;
  return std::move(run(ordered, Phase::Pass).front());
}

std::unique_ptr<Runner> assay::makeToolRunner(const Toolchain &toolchain,
                                              mlir::MLIRContext &context) {
  return std::make_unique<ToolRunner>(toolchain, context);
}
