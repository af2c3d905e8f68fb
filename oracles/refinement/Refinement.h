// Decides whether one module refines another, and runs a single program.

#ifndef ASSAY_ORACLES_REFINEMENT_REFINEMENT_H
#define ASSAY_ORACLES_REFINEMENT_REFINEMENT_H

#include "oracles/verdict/Verdict.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

#include <functional>
#include <memory>

namespace assay {

class SecondOpinion;
class SemanticsTable;

/// How much work one function may cost.
enum class Effort {
  /// For small generated programs, of which there are always more.
  Campaign,
  /// For a user's file.
  Thorough,
};

/// What native execution is used for. Each includes those before it.
enum class NativeUse {
  Off,
  /// For a user's program that is too large to interpret.
  TakeOver,
  /// For each miscompilation.
  Confirm,
  /// To audit the interpreter, in a small share of the time.
  Sample,
  /// To audit it on every function that is judged.
  All,
};

/// Which callers and external functions a function is judged with.
enum class Callers {
  /// Only the plainest, as suits the reduction of a plain witness.
  Plain,
  /// As many others as the effort allows.
  ByEffort,
  /// Each scenario at least once.
  All,
};

struct RefinementOptions {
  Effort effort = Effort::Thorough;
  bool useSolver = true;
  bool allowReassociation = false;
  /// Patterns for the ops that the passes may replace by approximations.
  std::string approximatedOps;
  /// The passes were promised that no dynamic size exceeds its vector's.
  bool assumesSizesFitVectors = false;
  /// No memref or pointer argument shares memory with another, or with a
  /// global.
  bool distinctArguments = false;
  /// No pass has that liberty of its own.
  bool aliasArguments = false;
  /// A function may return a copy of a buffer that it does not own.
  bool copiesReturnedBuffers = false;
  /// No scalar integer argument is poison.
  bool hasNoPoisonIntegers = false;
  /// The passes may make public symbols private.
  bool hidesSymbols = false;
  /// Judge a function even if the target has it unchanged.
  bool judgesUnchanged = false;
  uint64_t seed = 0;
  /// Judge this function alone.
  std::string entry;
  /// An input to try first: an MLIR attribute or "@FILE.npy" an argument.
  std::vector<std::string> arguments;
  NativeUse native = NativeUse::Off;
  Callers callers = Callers::ByEffort;
};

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

  /// Interprets one function: `entry`, else `main`, else the only public one.
  llvm::Expected<RunResult> run(mlir::ModuleOp program, llvm::StringRef entry,
                                llvm::ArrayRef<std::string> arguments,
                                bool natively = false);

private:
  struct State;
  std::unique_ptr<State> state;
};

} // namespace assay

#endif // ASSAY_ORACLES_REFINEMENT_REFINEMENT_H
