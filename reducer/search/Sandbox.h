// Where blame and reduction handle IR: in a worker, because MLIR's verifiers,
// folders and printers can crash on the odd programs that they make.

#ifndef ASSAY_REDUCER_SEARCH_SANDBOX_H
#define ASSAY_REDUCER_SEARCH_SANDBOX_H

#include "oracles/judge/IsolatedJudge.h"

namespace assay {

/// What a job has to hand, in the worker.
class WorkerState {
public:
  explicit WorkerState(Judge &judge) : judge(judge) {}

  Judge &judge;

  /// The program of `text`, which must have no separate schedule; null if it
  /// does not parse. It is valid until the next call, and must not be changed.
  mlir::ModuleOp parse(const CaseText &text);

  /// A copy of the case, to keep or to change.
  std::optional<Case> copy(const CaseText &text);

private:
  std::string parsedText;
  mlir::OwningOpRef<mlir::ModuleOp> parsed;
};

class Sandbox {
public:
  explicit Sandbox(Judge &judge)
      : options(judge.defaults), isolated(judge),
        worker(judge.toolchain().options().limits), state(judge) {}

  /// Calls `job(state, arguments...)` in a worker that edits and prints. The
  /// passes have another, so that their deaths do not cost it its parse.
  template <typename Job, typename... Arguments>
  auto run(Job job, const Arguments &...arguments) {
    return worker.call(
        [this, job](const Arguments &...each) { return job(state, each...); },
        arguments...);
  }

  /// Runs and judges cases under `refinement`.
  std::vector<CaseReport> judge(llvm::ArrayRef<CaseText> texts,
                                const RefinementOptions &refinement);
  CaseReport judge(const CaseText &text, const RefinementOptions &refinement,
                   Patience patience = Patience::Full);

  /// The same, but without the arguments of `refinement` if they do not fit.
  CaseReport judgeOnInput(const CaseText &text, RefinementOptions refinement);

  /// `text` as one program in custom syntax, as this process reads it, with an
  /// anchored pipeline.
  llvm::Expected<CaseText> normalize(const CaseText &text);

  const Runner &runner() const { return state.judge.runner(); }
  const Toolchain &toolchain() const { return state.judge.toolchain(); }

  /// Those of the judge, until the caller changes them.
  JudgeOptions options;
  IsolatedJudge isolated;
  /// That of run().
  Worker worker;

private:
  WorkerState state;
};

/// Prints a module that is known to verify.
std::string printVerified(mlir::ModuleOp module);

} // namespace assay

#endif // ASSAY_REDUCER_SEARCH_SANDBOX_H
