// Runs passes on cases: in this process, or in a user's tool.

#ifndef ASSAY_PASSES_RUNNERS_RUNNER_H
#define ASSAY_PASSES_RUNNERS_RUNNER_H

#include "isolation/Phase.h"
#include "passes/input/Source.h"
#include "passes/ir/Case.h"

#include "mlir/IR/Action.h"

#include <functional>
#include <optional>

namespace assay {

/// What became of one case, or of reading one source.
struct PassRun {
  enum class Status {
    Done,
    /// A pass failed, with a diagnostic of its own.
    Declined,
    InvalidIR,
    BrokenInvariant,
    /// A tool's crash or hang. In this process, those end the worker.
    Crash,
    Hang,
    /// The tool and this program cannot exchange the case.
    VersionSkew,
    /// The passes that were to prepare the source have failed.
    Unprepared,
    /// The source or the pipeline is malformed.
    Error,
  };

  /// What the passes' tool has not, where that is why the case did not run.
  enum class Lack : uint8_t { Nothing, Pass, Dialect };

  Status status = Status::Done;
  /// The pass at fault, where one is known, and what went wrong.
  std::string pass, reason;
  /// The program as a tool understood it, which is then the one to judge.
  mlir::OwningOpRef<mlir::ModuleOp> source;
  /// Set if Done. In this process also set, and invalid, after InvalidIR.
  mlir::OwningOpRef<mlir::ModuleOp> output;
  /// The invalid output, or the stack at a crash, as a tool printed them.
  std::string invalidOutput;
  std::vector<std::string> stack;
  /// The text that a tool was given; see Case::spelling.
  std::string spelling;
  /// The text that it gave back for `output`, if that stood alone.
  std::string outputSpelling;
  Lack lack = Lack::Nothing;
  /// To keep a batch fast, it was taken on trust that the passes got the
  /// program as it is here, and as if it stood alone. A run of the case alone
  /// finds that out.
  bool assumesSource = false;
};

/// Sees each pass run and each rewrite pattern tried, and must call `perform`
/// unless it wants the action skipped.
using ActionObserver = std::function<void(llvm::function_ref<void()> perform,
                                          const mlir::tracing::Action &action)>;

class WatchedCode;

/// Sees each run of a pipeline in a tool, and must call `perform` with the code
/// that the run is to use.
using ToolObserver = std::function<void(
    llvm::function_ref<void(WatchedCode *)> perform, llvm::StringRef pipeline)>;

class Runner {
public:
  virtual ~Runner() = default;

  /// Parses each source into PassRun::output, as the passes' own tool does.
  virtual std::vector<PassRun> read(llvm::ArrayRef<Source> sources) = 0;

  /// Runs each case's pipeline on a copy of its program. Passes that are not
  /// under test run in another `phase`, so that their crash is no finding.
  virtual std::vector<PassRun> run(llvm::ArrayRef<Case> cases,
                                   Phase phase = Phase::Pass) = 0;

  /// Runs `pipeline` on `program` with its use lists in the order that they
  /// have, which a copy loses. Nothing if the order cannot reach the passes.
  virtual std::optional<PassRun>
  runKeepingUseOrder(mlir::OwningOpRef<mlir::ModuleOp> program,
                     llvm::StringRef pipeline) = 0;

  /// The next run of `pipeline` gets pass objects that have not run before. A
  /// tool
  /// starts anew for it, and so works at other addresses.
  virtual void forgetPasses(llvm::StringRef pipeline) = 0;

  /// `pipeline` as `--pass-pipeline` takes it, with each bare pass nested where
  /// it can run. Fails on an unknown pass or option.
  virtual llvm::Expected<std::string> anchor(llvm::StringRef pipeline) = 0;

  /// How many cases a call should have, to spread its fixed cost. It is 1 where
  /// a call has none.
  virtual unsigned batchSize() const = 0;

  /// Whether the passes work on the IR of this process. They can then be
  /// observed, and can damage the process. They also see a program as it is
  /// parsed, printed and cloned here, and its ops keep their lines.
  virtual bool sharesProcess() const = 0;

  /// Whether the passes are known to run without `dialect`.
  virtual bool lacksDialect(llvm::StringRef dialect) const = 0;

  /// Replaces the observer; null removes it. Returns false if the passes run
  /// elsewhere and cannot be observed.
  virtual bool observe(ActionObserver observer) = 0;
  /// The same for passes that run elsewhere.
  virtual void observeTool(const ToolObserver &observer) {}

  /// Has a tool run the passes once, with `further` flags and with `code`, and
  /// gives what it prints. That is no verdict on them.
  virtual std::string runAside(const Case &testCase,
                               const std::vector<std::string> &further,
                               WatchedCode *code = nullptr) {
    return "";
  }

  /// The later runs skip all but the first `count` attempts of a pattern.
  virtual void limitPatterns(std::optional<size_t> count) = 0;
};

} // namespace assay

#endif // ASSAY_PASSES_RUNNERS_RUNNER_H
