// Runs a case one step at a time, and keeps the program after each: a step is a
// pass, or a transform op of a schedule. Private to this folder.

#ifndef ASSAY_ORACLES_JUDGE_STAGES_H
#define ASSAY_ORACLES_JUDGE_STAGES_H

#include "oracles/judge/Judge.h"
#include "passes/catalogue/PassTable.h"

namespace assay {

/// The program after a step that has changed it.
struct Stage {
  Step step;
  Liberties liberties;
  mlir::OwningOpRef<mlir::ModuleOp> program;
};

/// What became of a case on its way through its steps.
struct Stages {
  /// The source as a tool understood it, if that is known.
  mlir::OwningOpRef<mlir::ModuleOp> toolSource;
  std::vector<Stage> changes;
  /// What the pipeline gives in one run, where that is not the last stage.
  /// Passes may share state, or depend on what a copy of a program loses.
  mlir::OwningOpRef<mlir::ModuleOp> otherOutput;
  /// The run after the last stage, if it has failed.
  std::optional<PassRun> failure;
  Step failedStep;
  /// Whether any run does; see PassRun.
  bool assumesSource = false;
};

/// The pipelines of `cases` must be well formed, and not empty.
std::vector<Stages> runStages(Judge &judge, llvm::ArrayRef<const Case *> cases,
                              Effort effort);

/// Makes `run` InvalidIR if its output does not verify. MLIR skips the verifier
/// after a pass that claims to have changed nothing.
void verifyAgain(mlir::ModuleOp source, PassRun &run);

} // namespace assay

#endif // ASSAY_ORACLES_JUDGE_STAGES_H
