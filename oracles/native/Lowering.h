// The way from a program to the `llvm` dialect, by MLIR's own passes.

#ifndef ASSAY_ORACLES_NATIVE_LOWERING_H
#define ASSAY_ORACLES_NATIVE_LOWERING_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace assay {

struct Lowering {
  /// Only the steps that the ops of `program` need. Fails on an op that no pass
  /// of MLIR lowers for a CPU. `forAnyOutput` adds the steps for the ops that
  /// passes commonly make of those.
  static llvm::Expected<Lowering> plan(mlir::ModuleOp program,
                                       bool forAnyOutput = false);

  /// A script for ops that no pass lowers, or "". It is added to the program,
  /// and applied by `scheduleStep` before the `steps`.
  std::string schedule;
  static constexpr llvm::StringLiteral scheduleStep =
      "transform-interpreter{entry-point=lower}";

  /// Each is one pass, in mlir-opt's pipeline text.
  std::vector<std::string> steps;

  /// The lowered program may round other floats than the program does.
  bool approximates = false;
  /// Whether `apply` also runs the steps' speed-ups.
  bool speedsUp = false;

  /// Lowers `program` in place, and drops its schedules. `afterStep` ends the
  /// lowering by returning false. A pass may end the process.
  llvm::Error
  apply(mlir::ModuleOp program,
        llvm::function_ref<bool(llvm::StringRef step)> afterStep = {}) const;
};

/// A copy of the module around `function`, with its public globals, `function`
/// as a public symbol, and what these need.
mlir::OwningOpRef<mlir::ModuleOp> extractFunction(mlir::Operation *function);

} // namespace assay

#endif // ASSAY_ORACLES_NATIVE_LOWERING_H
