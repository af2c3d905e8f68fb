// Decides whether one module refines another, and runs a single program.

#ifndef ASSAY_ORACLES_REFINEMENT_REFINEMENT_H
#define ASSAY_ORACLES_REFINEMENT_REFINEMENT_H

#include "oracles/refinement/pair/RefinementOptions.h"
#include "oracles/verdict/Verdict.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

#include <functional>
#include <memory>

namespace assay {

class SecondOpinion;
class SemanticsTable;

/// What one run of a program gave.
struct RunResult {
  /// Tested if the run ended; Crash if it aborted or called `exit`; else
  /// Undefined, Unsupported or Inconclusive.
  Verdict verdict = Verdict::Tested;
  /// Why and where the run stopped, if it did not end.
  std::string reason;
  /// The text that the program printed.
  std::string printed;
  /// One MLIR attribute a result.
  std::vector<std::string> results;
};

/// Keeps what is costly to set up. It must not outlive the MLIRContext of the
/// modules that it was given.
class RefinementChecker {
public:
  /// Gives a copy of a module in ops that the semantics know, or null if the
  /// module will do as it is.
  using Expand =
      std::function<mlir::OwningOpRef<mlir::ModuleOp>(mlir::ModuleOp)>;

  /// `second` serves RefinementOptions::native.
  RefinementChecker(const SemanticsTable &semantics,
                    std::unique_ptr<SecondOpinion> second,
                    Expand expand = nullptr);
  explicit RefinementChecker(const SemanticsTable &semantics);
  ~RefinementChecker();

  /// One judgement for each public function that `source` defines. A wrong
  /// `entry` or `arguments` gives one judgement, with the verdict Error.
  std::vector<Judgement> check(mlir::ModuleOp source, mlir::ModuleOp target,
                               const RefinementOptions &options);

  /// Runs one function: the entry of `options`, else `main`, else the only
  /// public one.
  llvm::Expected<RunResult> run(mlir::ModuleOp program,
                                const RefinementOptions &options);

private:
  struct State;
  std::unique_ptr<State> state;
};

} // namespace assay

#endif // ASSAY_ORACLES_REFINEMENT_REFINEMENT_H
