#include "passes/runners/ToolRunner.h"

#include "passes/ir/Diagnostics.h"
#include "passes/runners/Nesting.h"
#include "passes/runners/Tool.h"
#include "passes/runners/ToolOutput.h"
#include "passes/runners/VersionBridge.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <map>

using namespace assay;

namespace {
class ToolRunner : public Runner {
public:
  ToolRunner(const Toolchain &toolchain, mlir::MLIRContext &context)
      : toolchain(toolchain), context(context), tool(toolchain.options()),
        nester(toolchain, [this](const std::string &pipeline) {
          return tool.run({"--pass-pipeline=" + pipeline}, "module {}\n")
              .errors;
        }) {}

  std::vector<PassRun> read(llvm::ArrayRef<Source> sources) override;
  std::vector<PassRun> run(llvm::ArrayRef<Case> cases, Phase phase) override;
  std::optional<PassRun>
  runKeepingUseOrder(mlir::OwningOpRef<mlir::ModuleOp> program,
                     llvm::StringRef pipeline) override;
  void forgetPasses(llvm::StringRef) override {}
  llvm::Expected<std::string> anchor(llvm::StringRef pipeline) override {
    return nester.nestAndTry(pipeline);
  }
  unsigned batchSize() const override { return 256; }
  bool sharesProcess() const override { return false; }
  bool lacksDialect(llvm::StringRef) const override { return false; }
  bool observe(ActionObserver) override { return false; }

private:
  /// Some of the results of a call. Each holds its text in PassRun::spelling.
  using Group = std::vector<PassRun *>;

  std::vector<ProgramRun> runGroup(const Group &group,
                                   std::vector<std::string> flags) const;
  mlir::OwningOpRef<mlir::ModuleOp> parseAnswer(const ProgramRun &answer,
                                                PassRun &result) const;
  void runPipeline(const std::string &pipeline, const Group &group);
  bool runNested(const std::string &pipeline,
                 llvm::ArrayRef<mlir::ModuleOp> programs, const Group &group);

  const Toolchain &toolchain;
  mlir::MLIRContext &context;
  Tool tool;
  PassNester nester;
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

void ToolRunner::runPipeline(const std::string &pipeline, const Group &group) {
  using Status = PassRun::Status;
  std::vector<std::string> flags = {allowUnregisteredFlag.str(),
                                    "--mlir-disable-threading",
                                    "--pass-pipeline=" + pipeline};
  std::vector<ProgramRun> answers = runGroup(group, flags);
  Group refused;
  for (auto [result, answer] : llvm::zip(group, answers)) {
    llvm::StringRef errors = answer.errors;
    if (hasCrashed(answer)) {
      bool hung = answer.death && answer.death->cause == Death::Cause::Timeout;
      fail(*result, hung ? Status::Hang : Status::Crash,
           describeToolCrash(answer));
      result->stack = tool.stackOf(answer, flags, result->spelling);
    } else if (errors.contains(brokenInvariantPrefix)) {
      fail(*result, Status::BrokenInvariant,
           errors.split(brokenInvariantPrefix).second.split('\n').first.str());
    } else if (answer.status == 0) {
      result->output = parseAnswer(answer, *result);
      result->outputSpelling = std::move(answer.output);
    } else if (isPipelineError(errors)) {
      fail(*result, Status::Error, errors.trim().str(), PassRun::Lack::Pass);
    } else if (errors.trim().empty()) {
      fail(*result, Status::Declined, "the pass failed without a diagnostic");
    } else {
      fail(*result, Status::Declined, firstToolError(errors).message);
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

/// Runs `programs` as the nested modules of one, which spares the tool a
/// context for each, and a run without passes. It sets no result unless all
/// went well.
bool ToolRunner::runNested(const std::string &pipeline,
                           llvm::ArrayRef<mlir::ModuleOp> programs,
                           const Group &group) {
  mlir::OwningOpRef<mlir::ModuleOp> batch =
      mlir::ModuleOp::create(mlir::UnknownLoc::get(&context));
  for (mlir::ModuleOp program : programs)
    batch->push_back(program.clone());
  ProgramRun answer =
      tool.run({"--mlir-disable-threading", "--mlir-print-op-generic",
                "--pass-pipeline=builtin.module(" + pipeline + ")"},
               printGeneric(*batch));
  PassRun whole;
  batch = answer.status == 0 && !answer.death && answer.errors.empty()
              ? parseAnswer(answer, whole)
              : nullptr;
  if (!batch)
    return false;
  auto outputs = llvm::to_vector(batch->getOps<mlir::ModuleOp>());
  if (outputs.size() != group.size())
    return false;
  for (auto [output, result] : llvm::zip(outputs, group)) {
    output->remove();
    result->output = output;
    result->assumesSource = true;
  }
  return true;
}

std::vector<PassRun> ToolRunner::run(llvm::ArrayRef<Case> cases, Phase) {
  using Status = PassRun::Status;
  constexpr size_t fewestNested = 8;
  std::vector<PassRun> results(cases.size());
  auto caseOf = [&](const PassRun *result) -> const Case & {
    return cases[result - results.data()];
  };
  std::map<std::string, Group> byPipeline;
  for (auto [testCase, result] : llvm::zip(cases, results)) {
    if (llvm::Expected<std::string> pipeline = nester.nest(testCase.pipeline))
      byPipeline[*pipeline].push_back(&result);
    else
      fail(result, Status::Error, llvm::toString(pipeline.takeError()),
           PassRun::Lack::Pass);
  }

  Group unread;
  for (auto &[pipeline, group] : byPipeline) {
    // A tool of this version reads MLIR's own ops as this program does.
    llvm::SmallVector<mlir::ModuleOp> programs;
    for (const PassRun *result : group)
      if (const Case &each = caseOf(result);
          each.spelling.empty() && isFullyVerified(*each.program))
        programs.push_back(*each.program);
    if (toolchain.version() == LLVM_VERSION_STRING &&
        programs.size() == group.size() && group.size() >= fewestNested &&
        runNested(pipeline, programs, group))
      group.clear();

    for (PassRun *result : group) {
      result->spelling = caseOf(result).spelling;
      if (result->spelling.empty()) {
        result->spelling =
            printForVersion(*caseOf(result).program, toolchain.version());
        unread.push_back(result);
      }
    }
  }

  // A tool that lacks a dialect of a generated program must say so. One that
  // comes from a file may have ops of no dialect.
  bool areFromFiles = llvm::all_of(unread, [&](const PassRun *result) {
    return llvm::isa<mlir::FileLineColLoc>(
        caseOf(result).program.get().getLoc());
  });
  std::vector<std::string> flags;
  if (areFromFiles)
    flags.emplace_back(allowUnregisteredFlag);
  std::vector<ProgramRun> answers = runGroup(unread, flags);
  for (auto [result, answer] : llvm::zip(unread, answers)) {
    if (answer.status == 0)
      result->source = parseAnswer(answer, *result);
    else
      fail(*result, Status::VersionSkew,
           "the tool rejects the program: " + describeToolFailure(answer));
    if (!result->source)
      result->lack = PassRun::Lack::Dialect;
  }

  for (auto &[pipeline, group] : byPipeline) {
    llvm::erase_if(group, [](const PassRun *result) {
      return result->status != Status::Done;
    });
    runPipeline(pipeline, group);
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
